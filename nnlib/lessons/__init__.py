"""A folder for each lesson, with all of its Python. No lesson imports another.

__init__.py    LABS lists its labs; PLOTS is the name of its pictures.py in `nn.plots`
NAME.py        the function NAME, which makes the lab `nn.labs.NAME`
pictures.py    the drawing that only this lesson needs
exercises.py   its exercises, loaded when one of their numbers is asked for
"""
