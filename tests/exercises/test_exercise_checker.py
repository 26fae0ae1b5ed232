"""What the checker accepts, and what it tells a student who is wrong."""

import gettext
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import nnlib as nn
from nnlib._base import language
from nnlib.exercises import ByHand, Write, catalogue, check, declare, hint, progress, solution
from nnlib.exercises.feedback import State


@pytest.fixture(autouse=True)
def fresh_catalogue(monkeypatch):
    monkeypatch.setattr(catalogue, "_makers", dict(catalogue._makers))
    monkeypatch.setattr(catalogue, "_states", {})


@pytest.mark.parametrize(
    "dress",
    [
        np.ndarray.tolist,
        np.float32,
        pd.DataFrame,
        np.squeeze,
        lambda u: u.round(2),
        lambda u: u.reshape(-1, 1) if len(u) == 1 else u,
    ],
)
def test_a_result_may_come_in_any_harmless_form(dress):
    assert check("1.2", lambda x, W, b: dress(x @ W + b)).state is State.RIGHT


@pytest.mark.parametrize(
    ("number", "function", "told"),
    [
        ("1.2", lambda x, W, b: (x @ W + b).round(1), "The result should be:"),
        ("1.2", lambda x, W, b: (x @ W + b).T, "rows and columns have changed places"),
        ("1.2", lambda x, W, b: (x @ W + b).ravel(), "shape (2, 2), but it has the shape (4,)"),
        ("1.2", lambda x, W, b: -(x @ W + b), "the sign is not"),
        ("1.2", lambda x, W, b: 3 * (x @ W + b), "3 times"),
        ("1.2", lambda x, W, b: (x @ W + b) / 0, "nan or inf"),
        ("1.2", lambda x, W, b: None, "End it with return"),
        ("1.2", lambda x, W, b: "u", "should be a number"),
        ("1.2", lambda x, W, b: [x, b], "should be a number"),
        ("1.2", lambda x, W, b: np.ones((4, 3)), "not the lesson's variables"),
        ("1.2", lambda x, W: x @ W, "calls weighted_sums(x, W, b)"),
        ("1.2", np.ones(3), "no brackets"),
        ("1.2", lambda x, W, b: np.dot(x, W.T) + b, "W is the wrong way round"),
        ("4.3", lambda y, d: -np.log(y), "should be one number"),
        ("7.2", lambda z, delta: z.T @ delta / len(z), "Return 2 results"),
        ("7.2", lambda z, delta: (delta.mean(0), z.T @ delta / len(z)), "wrong order"),
        ("7.2", lambda z, delta: (z.T @ delta / len(z), ...), "result 2 of 2. There is still"),
        ("4.5", lambda u: np.exp(u) / np.exp(u).sum(axis=0), "wrong axis"),  # and it overflows
    ],
)
def test_a_wrong_function_is_told_why(number, function, told):
    feedback = check(number, function)
    assert feedback.state is State.WRONG and told in repr(feedback)


def test_an_unknown_mistake_shows_one_input_and_a_known_one_no_answer():
    unknown = repr(check("6.1", lambda w, slope, eta: w * slope))
    assert "w = 1\n    slope = -4\n    eta = 0.1" in unknown
    assert "should be:\n    1.4\nYours is:\n    -4" in unknown
    assert "1.4" not in repr(check("6.1", lambda w, slope, eta: w + eta * slope))


def test_an_exception_is_shown_with_the_students_own_line():
    def helper(x):
        return np.reshape(x, (7, 7))

    feedback = repr(check("1.2", lambda x, W, b: helper(x)))
    assert f"helper stopped at line {helper.__code__.co_firstlineno + 1} " in feedback
    assert "return np.reshape(x, (7, 7))\n    ValueError: cannot reshape" in feedback
    assert "wrong way round" not in feedback  # a transposed W raises ValueError too


def test_a_function_may_change_its_inputs_in_place():
    def downhill(w, slope, eta):
        slope *= eta
        w -= slope
        return w

    assert check("6.1", downhill).state is State.RIGHT


def test_a_students_text_stays_text():
    def raising(u):
        raise ValueError("<script>`x`</script>")

    for feedback in check("2.2", raising), check("2.2", lambda u: "<script>`x`</script>"):
        assert "&lt;script&gt;`x`&lt;/script&gt;" in feedback._repr_html_()
        assert "<script" not in feedback._repr_html_()


@pytest.mark.parametrize("E", [2.625, 2.63, 2.62, 2.6, Fraction(21, 8), [2.625], np.float32(2.625)])
def test_a_calculation_may_be_rounded(E):
    assert check("4.1", E=E).state is State.RIGHT


@pytest.mark.parametrize(
    ("number", "answers", "told"),
    [
        ("4.1", [3], "It is close"),
        ("4.1", [2.7], "It is close"),
        ("4.1", [-2.625], "the sign is not"),
        ("4.1", [40], "none of the usual"),
        ("4.1", [np.nan], "none of the usual"),
        ("4.1", ["2,6"], "Write it in numbers"),
        ("4.1", [None], "Write it in numbers"),
        ("4.1", [[1, 2]], "one number"),
        ("3.2", [2.5], "2 numbers"),
        ("3.1", [100], "Look again"),  # a count is not rounded
        ("6.2", [-4, 1.41], "slope is right.\nLook again at new_w"),
        ("11.1", [87], "100 times too large"),
        ("10.4", [2], "runs from 0 to 0.99"),
        ("10.4", ["high"], "should be one number"),
        ("1.3", [-1], "Still to fill in: b"),
        ("9.4", [5, 80], "Choose from: 1, 2, 3, 4, 6"),
    ],
)
def test_wrong_numbers_are_told_why(number, answers, told):
    feedback = check(number, *answers)
    assert feedback.state is State.WRONG and told in repr(feedback)


def test_progress_shows_the_last_check_of_each_exercise_in_words():
    check("1.1", u=0.25, z=...)
    check(1.2, lambda x, W, b: x @ W)
    check("1.2", lambda x, W, b: x @ W + b)
    check("1.4", lambda x1, w1, w2, b: 0)
    assert repr(progress("01")).splitlines() == [
        "Lesson 01: 1 of 4 right",
        "◐ 1.1 · One unit by hand: right so far",
        "✓ 1.2 · The sums of a layer: right",
        "○ 1.3 · NAND with a stuck weight: not tried yet",
        "✗ 1.4 · A line in the wrong place: not right yet",
    ]


def test_the_solution_is_shown_only_on_request_and_without_annotations():
    assert "x @ W + b" not in repr(hint("1.2"))
    assert repr(solution("1.2")).endswith("def weighted_sums(x, W, b):\n        return x @ W + b")


@pytest.mark.parametrize(
    ("misuse", "told"),
    [
        (lambda: check("1.9"), "Choose from: 1.1, 1.2, 1.3, 1.4."),
        (lambda: hint("layer"), "not known as the number of an exercise"),
        (lambda: progress(14), "a lesson with exercises"),
        (lambda: check("1.1", v=1), "Choose from: u, z"),
        (lambda: check("1.1", 1, 2, 3), r"u=\.\.\., z="),
        (lambda: declare("first"), "by lesson and place"),
        (lambda: Write(title="", hint="", worked="", solution=abs, inputs=[1]), "list of tuples"),
    ],
)
def test_misuse_names_the_cure(misuse, told):
    with pytest.raises((TypeError, ValueError), match=told):
        misuse()


def test_a_lecturer_adds_an_exercise():
    @declare("21.1")
    def half():
        return ByHand(title="Half", hint="Divide.", worked="1 / 2", solution={"half": 0.5})

    assert check("21.1", 0.5).state is State.RIGHT
    assert progress(21).state is State.RIGHT


def test_text_and_targets_follow_a_change_of_language(monkeypatch):
    class Bracketed(gettext.NullTranslations):
        def gettext(self, message):
            return f"«{message}»"

    monkeypatch.setattr(language, "_catalogue", Bracketed())
    assert "«The bias is missing.»" in check("1.2", lambda x, W, b: x @ W).parts
    for number in (number for lesson in range(1, 14) for number in catalogue.numbers(lesson)):
        exercise = catalogue.find(number)
        texts = [exercise.title, exercise.hint, exercise.worked, *getattr(exercise, "mistakes", [])]
        assert all(text.startswith("«") for text in texts)
        if isinstance(exercise, nn.exercises.Reach):
            assert check(number, **exercise.solution).state is State.RIGHT
