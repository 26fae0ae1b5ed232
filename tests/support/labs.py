"""Working a lab without a browser."""

import re

import ipywidgets as widgets

NOT_A_NUMBER = re.compile(r"(?<![a-z])(nan|inf|infinity)(?![a-z])", re.IGNORECASE)


def ends(control):
    """The values worth trying: both ends of a slider, and every entry of a list."""
    if isinstance(control, widgets.Checkbox):
        return [not control.value, control.value]
    if hasattr(control, "options"):
        values = [value for _label, value in control.options]
        return [values[0], values[-1]] if isinstance(control, widgets.SelectionSlider) else values
    return [control.min, control.max] if hasattr(control, "min") else []


def playable(lab):
    return lab.player is not None and not lab.player.auto


def seen(lab):
    """Return the picture and the words, which must show no error and no broken number."""
    assert lab.error is None, repr(lab.error)
    assert not NOT_A_NUMBER.search(lab.words), lab.words
    return lab.view.picture.value, lab.words


def move(lab, **values):
    """Move controls, let the run go on a little, and return what the student sees."""
    seen(lab.set(**values))
    if playable(lab):
        lab.step(3)
    return seen(lab)
