"""A user's own table: reading it, and studying it. Its public names are in `nn.data`."""
