"""The `nnlib` command: opening the course, and rebuilding its outputs and figures."""
