"""`python -m nnlib` is the `nnlib` command."""

from nnlib.course.command import main

raise SystemExit(main())
