"""The cards that judge exercises, in a real browser."""


def test_each_kind_of_verdict_shows_as_a_card(jupyter):
    bug = "def tanh_slope(u):\n    return 1 - u**2\nnn.exercises.check('2.3', tanh_slope)"
    cells = [
        "import nnlib as nn, numpy as np",
        bug,
        bug.replace("u**2", "u * u"),
        "def f(u):\n    raise ValueError('<b>bold</b>')\nnn.exercises.check('2.2', f)",
        "nn.exercises.check('8.3', min_change=0.02)",
    ]
    with jupyter.open("exercises.ipynb", cells) as notebook:
        notebook.run_all()
        cards = notebook.page.locator(".nn-feedback")
        cards.nth(3).wait_for()
        untouched, edited, crashed, target = cards.all_inner_texts()
    assert "not tried yet" in untouched and "still there" in edited
    assert "line 2" in crashed and "ValueError: <b>bold</b>" in crashed
    assert "8.3: right" in target
