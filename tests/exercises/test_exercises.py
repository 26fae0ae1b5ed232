"""Each of the course's exercises: right answers pass, and wrong ones are told why."""

import ast
import re
from functools import cache

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

import nnlib as nn
from nnlib.exercises import ByHand, FindTheBug, Reach, Write, catalogue, check
from nnlib.exercises.feedback import State
from tests.support.paths import NOTEBOOKS

LESSONS = range(1, 14)
ALL = [number for lesson in LESSONS for number in catalogue.numbers(lesson)]


def of_kind(kind):
    return [number for number in ALL if isinstance(catalogue.find(number), kind)]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize("number", of_kind(ByHand))
def test_a_calculation(number):
    exercise = catalogue.find(number)
    right = dict(exercise.solution)
    three_digits = {
        name: value if np.asarray(value).dtype.kind == "i" else np.vectorize("{:.3g}".format)(value)
        for name, value in right.items()
    }
    assert check(number, **right).state is State.RIGHT
    assert (
        check(number, *(np.asarray(v, float) for v in three_digits.values())).state is State.RIGHT
    )
    assert check(number, **dict.fromkeys(right, ...)).state is State.UNTRIED
    for constant in (0, 1):
        assert check(number, **dict.fromkeys(right, constant)).state is State.WRONG
    assert exercise.mistakes
    for hint, wrong in exercise.mistakes.items():
        for name, value in wrong.items():
            assert hint in check(number, **right | {name: value}).parts


@pytest.mark.parametrize("number", of_kind(Write))
def test_a_function(number):
    exercise = catalogue.find(number)
    hints = {hint for hint, _wrong in exercise.known_mistakes()}
    assert check(number, exercise.solution).state is State.RIGHT
    assert check(number, lambda *_: ...).state is State.UNTRIED
    for constant in (0, 1, None, exercise.results(exercise.solution)[0]):
        feedback = check(number, lambda *_, constant=constant: constant)
        assert feedback.state is State.WRONG
        assert not hints.intersection(map(str, feedback.parts))
    assert exercise.mistakes
    for hint, wrong in exercise.known_mistakes():
        feedback = check(number, lambda *given, wrong=wrong: wrong(*given))
        if wrong is not getattr(exercise, "bug", None):
            assert (feedback.state, feedback.parts[0]) == (State.WRONG, hint)


@pytest.mark.parametrize("number", of_kind(FindTheBug))
def test_a_bug_is_untried_until_edited_and_then_still_there(number):
    bug = catalogue.find(number).bug

    def reworded(*given):
        return bug(*given)

    assert check(number, bug).state is State.UNTRIED
    assert "The bug is still there" in check(number, reworded).parts[0]


MISSES = {
    "1.3": [((-1, 0), "(0, 0), the sum must be above"), ((-1, 2), "(1, 1), the sum must not")],
    "2.4": [((3,), "too large"), ((2,), "too small")],
    "3.4": [((-1.6, 1.6, 1, -2, 0.5), "add up to 0"), ((-1.5, 1.5, 1, -2, 1), "the width")],
    "4.2": [((0.79,), "too shallow"), ((1.04,), "too shallow"), ((1.09,), "too steep")],
    "6.3": [((0.3,), "too short"), ((1,), "overshoots")],
    "8.3": [((0.05,), "before the network had learned"), ((0.005,), "too long")],
    "9.4": [((2, 640), "underfits"), ((32, 80), "overfits")],
    "10.4": [((0,), "crawls"), ((0.8,), "crawls"), ((0.9,), "overshoots")],
    "12.2": [((0.3,), "shrinks"), ((0.8,), "shrinks"), ((1.4,), "grows"), ((4,), "grows")],
}


@pytest.mark.parametrize("number", of_kind(Reach))
def test_a_target(number):
    exercise = catalogue.find(number)
    assert check(number, **exercise.solution).state is State.RIGHT
    assert check(number, **dict.fromkeys(exercise.solution, ...)).state is State.UNTRIED
    assert check(number, **dict.fromkeys(exercise.solution, 0)).state is State.WRONG
    for settings, why in MISSES[number]:
        feedback = check(number, *settings)
        assert feedback.state is State.WRONG and why in feedback.parts[0]
    assert not nn.labs.session.open_labs()
    controls = exercise.lab().controls
    untouched = {name: controls[name].value for name in exercise.solution}
    assert check(number, **untouched).state is State.WRONG


@pytest.mark.parametrize(
    ("number", "setting"), [("6.3", 0.55), ("6.3", 0.85), ("8.3", 0.01), ("12.2", 1.2)]
)
def test_other_settings_that_the_worked_solutions_name(number, setting):
    assert check(number, setting).state is State.RIGHT


# The solutions, against the library and published numbers


def test_the_answers_on_paper_are_those_of_the_worked_solutions():
    on_paper = {
        "1.1": [0.25, 1], "2.1": [0.231, 0.178], "3.1": [99], "3.2": [[2.5, -1.5], [2.5, 0], -4],
        "4.1": [2.625], "5.1": [0.2, 1.25, 0.4], "6.2": [-4, 1.4],
        "7.1": [-0.032, -0.0192, -0.01536, -0.00768], "8.1": [20600, 220, 20], "9.1": [8, 5],
        "10.1": [-0.8, 3.2, -1.04, 2.16], "11.1": [0.87, 0.85, 80], "11.3": [0.25],
        "12.1": [0.025, 0.2], "13.1": [[0, 5]], "13.2": [16, 760],
    }  # fmt: skip
    assert [n for n in of_kind(ByHand) if check(n, *on_paper[n]).state is not State.RIGHT] == []


def test_the_bug_in_7_4_gives_mazurs_figure_and_the_solution_the_right_one():
    x, d = np.array([[0.05, 0.1]]), np.array([[0.01, 0.99]])
    W2, W3 = np.array([[0.15, 0.25], [0.2, 0.3]]), np.array([[0.4, 0.5], [0.45, 0.55]])
    exercise = catalogue.find("7.4")
    for update, error in [(exercise.bug, 0.291027924), (exercise.solution, 0.291027774)]:
        hidden, output = update(x, d, W2, 0.35, W3, 0.6, 0.5)
        y = nn.logistic(nn.logistic(x @ hidden + 0.35) @ output + 0.6)
        assert nn.squared_error(y, d) == pytest.approx(error, abs=1e-9)


# The notebooks


@cache
def cells(lesson):
    """Return a lesson's cells before its exercises, and those of the exercises."""
    (path,) = NOTEBOOKS.glob(f"{lesson:02}_*.ipynb")
    found = nbformat.read(path, 4).cells
    headings = [cell.source.partition("\n")[0] for cell in found]
    start = headings.index("## Exercises")
    assert [line for line in headings[start + 1 :] if line.startswith("## ")] == ["## Summary"]
    return found[:start], found[start:]


def code(some):
    return [cell.source for cell in some if cell.cell_type == "code"]


def as_notebook(*sources):
    """Run cells in an empty notebook, and return its names."""
    names = {"np": np, "nn": nn}
    for source in sources:
        exec(source, names)
    return names


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_holds_each_of_its_exercises_once_and_untried(lesson):
    before, section = cells(lesson)
    numbers, text = catalogue.numbers(lesson), "\n".join(code(before + section))
    assert 3 <= len(numbers) <= 5
    assert len({type(catalogue.find(number)) for number in numbers}) >= 3
    assert re.findall(r'exercises\.check\(\s*"([\d.]+)"', text) == numbers
    headings = re.findall(r"^### (.*)", "\n".join(cell.source for cell in section), re.MULTILINE)
    assert headings == [f"{number} · {catalogue.find(number).title}" for number in numbers]
    assert code(section)[-1] == f"nn.exercises.progress({lesson})"

    as_notebook(*code(section))  # with none of the lesson's variables
    assert repr(nn.exercises.progress(lesson)).count("not tried yet") == len(numbers)
    stored = [out.data["text/plain"] for cell in section for out in cell.get("outputs", [])]
    assert stored[:-1] == [f"○ Exercise {number}: not tried yet" for number in numbers]


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_exercises_take_no_name_that_the_lesson_uses(lesson):
    before, section = cells(lesson)
    tree = ast.parse("\n".join(code(before)))
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    assert used.intersection(as_notebook(*code(section))) <= {"np", "nn"}


@pytest.mark.parametrize("lesson", LESSONS)
def test_links_to_labs_lead_to_a_heading(lesson):
    before, section = cells(lesson)
    text = "\n".join(cell.source for cell in before if cell.cell_type == "markdown")
    anchors = {heading.replace(" ", "-") for heading in re.findall(r"^#+ (.*)", text, re.MULTILINE)}
    assert set(re.findall(r"\]\(#([^)]+)\)", "\n".join(c.source for c in section))) <= anchors


@pytest.mark.parametrize("number", of_kind(Write))
def test_the_solution_as_shown_can_be_pasted_in(number):
    exercise = catalogue.find(number)
    names = as_notebook(*(catalogue.find(n).answer().text for n in [*exercise.parts, number]))
    assert check(number, names[exercise.solution.__name__]).state is State.RIGHT


def students_network(*changes):
    shown = [catalogue.find(n).answer().text for n in [*catalogue.find("7.5").parts, "7.5"]]
    return check("7.5", as_notebook(*shown, *changes)["learn"])


def test_the_students_own_functions_train_a_network():
    before, after = map(int, re.findall(r"(\d+)%", repr(students_network())))
    assert before < 50 and after >= 90
    assert [ax.get_title() for ax in plt.gcf().axes] == ["at the start", "after your training"]


def test_a_blank_or_faulty_part_of_the_network_is_named():
    blank = students_network("def softplus(u): return ...")
    assert "softplus from exercise 2.2, which is still blank" in repr(blank)
    faulty = repr(students_network("def weighted_sums(x, W, b): return x @ W"))
    assert "First mend weighted_sums" in faulty and "The bias is missing." in faulty
    rounded = students_network("def softplus(u): return np.log(1 + np.exp(u)).round(2)")
    assert "First mend softplus" in repr(rounded) and "rounds too much" in repr(rounded)
    rounded = students_network("def softmax_rows(u): return nn.softmax(u).round(3)")
    assert "softmax_rows rounds its result" in repr(rounded)
    in_place = students_network("def softplus(u):\n u += np.logaddexp(0, -u)\n return u")
    assert in_place.state is State.WRONG and "softplus overwrites u" in repr(in_place)
