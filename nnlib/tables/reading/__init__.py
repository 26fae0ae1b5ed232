"""Reading a user's table: source → grid of text → layout → typed columns. See `table.py`."""
