"""What must hold for every lab of the course."""

import ipywidgets as widgets
import pytest

import nnlib as nn

every_lab = pytest.mark.parametrize("name", nn.labs.NAMES)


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
    assert lab.error is None, repr(lab.error)
    assert "nan" not in lab.words.lower().split()
    return lab.view.picture.value, lab.words


def move(lab, **values):
    """Move controls, let the run go on a little, and return what the student sees."""
    seen(lab.set(**values))
    if playable(lab):
        lab.step(3)
    return seen(lab)


@every_lab
def test_each_control_works_at_both_ends(name):
    lab = getattr(nn.labs, name)()
    views = {seen(lab)}
    for key, control in lab.controls.items():
        usual = control.value
        views |= {move(lab, **{key: value}) for value in ends(control)}
        lab.set(**{key: usual})
    assert len(views) > 1 or not any(map(ends, lab.controls.values()))


@every_lab
@pytest.mark.parametrize("end", [0, -1])
def test_all_controls_at_one_end_together(name, end):
    lab = getattr(nn.labs, name)()
    move(lab, **{key: ends(control)[end] for key, control in lab.controls.items() if ends(control)})
    assert lab.figure().axes


@every_lab
def test_reset_repeats_the_run_and_closing_frees_the_widgets(name):
    make = getattr(nn.labs, name)  # importing ipycanvas makes one widget for good
    before = set(widgets.widget._instances)
    lab = make()
    if playable(lab):
        start, later = seen(lab), move(lab)
        assert later != start
        lab.reset()
        assert seen(lab)[1] == start[1]
        assert move(lab)[1] == later[1]
    lab.close()
    assert set(widgets.widget._instances) == before
