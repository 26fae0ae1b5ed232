"""A lab's results are the numbers that its words state."""

import re
from decimal import Decimal
from math import inf

import numpy as np
import pytest
from markupsafe import Markup

import nnlib as nn
from nnlib.labs import Lab, Readout, slider
from nnlib.labs.still import plain
from tests.support.labs import playable

UNSTATED = {  # results that the first words of a lab leave out
    "rolling_ball": {"w"},
    "softmax_bars": {"z"},  # they state z₁ alone
    "draw_digit": {"probabilities"},  # and the two largest of these
    "stepper": {"step"},
    "table": {"best_epoch"},
}


def stated(words):
    """Return each number in a readout, with half a unit of its last digit."""
    text = plain(words.replace(Markup("</td>"), " ")).replace("−", "-")
    text = text.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    text = re.sub(r"(?<=\d),(?=\d{3})", "", re.sub(r"( × |·)10(?=-?\d)", "e", text))
    found = re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+|%)?", text)
    numbers = [Decimal(each.replace("%", "e-2")) for each in found]
    return [(float(each), 0.5001 * 10.0 ** each.as_tuple().exponent) for each in numbers]


def assert_stated(lab, but=()):
    numbers = stated(lab.words)
    assert lab.error is None and lab.results.keys() - set(but)
    for name in lab.results.keys() - set(but):
        for value in np.ravel(lab.results[name]):
            near = any(abs(value - number) <= half for number, half in numbers)
            assert near or value == inf, (name, value, lab.words)


@pytest.mark.parametrize("name", nn.labs.NAMES)
def test_each_result_is_a_number_of_the_readout(name):
    lab = getattr(nn.labs, name)()
    if playable(lab):
        lab.step(3)
    assert_stated(lab, but=UNSTATED.get(name, ()))


def test_a_pinned_run_and_a_verdict_have_results_too():
    lab = nn.labs.playground().step(5).pin().set(learning_rate=0.3).step(9)
    assert (lab.results["epoch"], lab.results["pinned_epoch"]) == (9, 5)
    assert_stated(lab)
    for table, measure in (("cars", "rmse"), ("penguins", "accuracy")):
        lab = nn.labs.table(table).finish().set(tab="verdict")
        assert lab.results[f"linear_{measure}"] == lab.verdict.scores["linear"]
        assert_stated(lab, but={"looks"})


def test_results_agree_with_working_by_hand():
    assert nn.labs.unit().results == {"u": 0.2, "z": 1, "right": 3}  # −0.2 + 1 − 0.6; AND
    shares = nn.labs.softmax_bars().set(u1=0, u2=0, u3=np.log(2)).results["z"]
    assert shares == pytest.approx([0.25, 0.25, 0.5])
    assert nn.labs.fit_line().set(w=1, b=1).results["error"] == (1 + 1 + 1 + 1.5**2 + 1) / 2
    assert nn.labs.stepper().step().results["value"] == pytest.approx(0.3775)  # Mazur's first sum
    assert nn.labs.ravine().set(learning_rate=0.05, momentum=0).results["steps_needed"] == inf


@pytest.mark.parametrize("words", ["1 < 2", Markup("<b>2</b>")])
def test_words_show_alike_with_and_without_results(words):
    bare = Lab(lambda ax: words)
    full = Lab(lambda ax: Readout(words, words=np.int64(2), w=np.ones(2)))
    assert bare.words == full.words == words and bare.view.readout.value == full.view.readout.value
    assert bare.results == {} and repr(full.results) == "{'words': 2, 'w': [1.0, 1.0]}"


def test_a_drawing_that_fails_leaves_no_old_results():
    lab = Lab(lambda ax, w: Readout(inverse=1 / w), w=slider("w", 0, 4, 2))
    assert lab.results == {"inverse": 0.5}
    assert lab.set(w=0).results == {}
    assert lab.set(w=4).results == {"inverse": 0.25}


@pytest.mark.parametrize(
    ("number", "missed", "met"),
    [
        ("2.4", 2.271, 2.272),  # z₁ = 0.4894 shows as 0.489, and 0.4897 as 0.490
        ("4.2", 1.0425, 1.043),  # E = 4.2953 shows as 4.30, and 4.2933 as 4.29
    ],
)
def test_an_exercise_goes_by_the_digits_that_the_student_sees(number, missed, met):
    assert f"{number}: right" not in str(nn.exercises.check(number, missed))
    assert f"{number}: right" in str(nn.exercises.check(number, met))
