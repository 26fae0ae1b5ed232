"""What must hold for every lab of the course."""

import ipywidgets as widgets
import pytest

import nnlib as nn
from tests.support.labs import ends, move, playable, seen

every_lab = pytest.mark.parametrize("name", nn.labs.NAMES)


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
