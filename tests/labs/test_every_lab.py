"""What must hold for every lab of the course."""

import ipywidgets as widgets
import pytest
from matplotlib.text import Text

import nnlib as nn
from tests.support.labs import NOT_A_NUMBER, ends, move, playable, seen

every_lab = pytest.mark.parametrize("name", nn.labs.NAMES)


# Controls that are worked by clicks on the picture, and so have no ends.
VALUES = {
    ("playground", "data_seed"): [1, 2],
    ("playground", "seed"): [1, 2],
    ("playground", "features"): [("x1",), ("x2",)],
    ("playground", "layers"): [(2,), (3, 3)],
}
# Controls that matter only once others are set, or later in the run.
SETTINGS = {
    ("preparation", "grades"): {"scale_inputs": True, "scale_target": True},
}
STEPS = {("stepper", "learning_rate"): 40}
# Entries of a list that rightly give the same as another.
TWINS = {("playground", "init"): 1}  # the automatic choice is one of the others
# Controls that change neither the picture nor the words. Each has its own test below.
UNPICTURED = {("playground", "speed"), ("table", "tab"), ("table", "cutoff")}


def outcomes(lab, name, key):
    """Return what is seen after moving one control to each of its values, from the same start."""
    control, settings = lab.controls[key], SETTINGS.get((name, key), {})
    usual = {each: lab.controls[each].value for each in (key, *settings)}
    values = VALUES.get((name, key)) or ends(control)
    views = []
    lab.set(**settings)
    for value in sorted(values, key=lambda value: value == usual[key]):  # so that each is a move
        if playable(lab):
            lab.reset()
            lab.step(STEPS.get((name, key), 1))
        views.append(move(lab, **{key: value}))
    lab.set(**usual)
    return views


@every_lab
def test_each_control_changes_what_is_seen(name):
    lab = getattr(nn.labs, name)()
    idle = []
    for key in lab.controls:
        views = outcomes(lab, name, key)
        wanted = max(2, len(views) - TWINS.get((name, key), 0))
        if len(set(views)) < wanted and (name, key) not in UNPICTURED:
            idle.append(key)
    assert idle == []


def test_the_playgrounds_speed_sets_the_pace():
    lab = nn.labs.playground()
    speeds = ends(lab.controls["speed"])
    assert [lab.set(speed=speed).player.pace for speed in speeds] == speeds


def test_each_tab_of_the_table_lab_shows_other_widgets():
    def visible(widget):
        if widget.layout.display != "none":
            yield widget.model_id
            for child in getattr(widget, "children", ()):
                yield from visible(child)

    lab = nn.labs.table("penguins", "sex")
    tabs = ends(lab.controls["tab"])
    assert len({tuple(visible(lab.set(tab=tab).view.card)) for tab in tabs}) == len(tabs) > 1


@pytest.mark.parametrize(
    "words", ["nan% right", "E = NaN.", "miss inf%", "(−inf, 1)", "$nan", "nan입니다", "Infinity"]
)
def test_a_broken_number_is_noticed(words):
    seen(nn.labs.Lab(lambda ax: "Financial information"))
    with pytest.raises(AssertionError):
        seen(nn.labs.Lab(lambda ax: words))


@every_lab
def test_all_controls_at_one_end_together(name):
    lab = getattr(nn.labs, name)()
    for end in (0, -1):
        move(lab, **{key: ends(each)[end] for key, each in lab.controls.items() if ends(each)})
        figure = lab.figure()
        texts = [text.get_text() for text in figure.findobj(Text)]
        assert figure.axes and list(filter(NOT_A_NUMBER.search, texts)) == []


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
