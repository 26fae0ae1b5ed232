"""One file for each lab of the course. `nn.labs.NAME` is the function NAME in NAME.py."""
