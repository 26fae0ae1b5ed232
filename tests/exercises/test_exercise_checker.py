"""What the checker accepts, and what it tells a student who is wrong."""

import gettext
import itertools
import sys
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
        lambda u: u.round(6),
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
        ("1.2", lambda x, W, b: str(x), "should be a number"),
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


@pytest.mark.parametrize("E", [2.625, 2.63, 2.62, Fraction(21, 8), [2.625], np.float32(2.625)])
def test_a_calculation_may_be_rounded(E):
    assert check("4.1", E=E).state is State.RIGHT


@pytest.mark.parametrize(
    ("number", "answers", "told"),
    [
        ("4.1", [3], "It is close"),
        ("4.1", [2.6], "It is close"),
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


# Functions that are right on easy inputs only, or nearly right


def normalised(e):
    return e / e.sum(axis=1, keepdims=True)


@pytest.mark.parametrize(
    ("number", "function", "told"),
    [
        ("4.5", lambda u: normalised(np.exp((u - u.mean(1)[:, None]).clip(-500, 500))), "Clipping"),
        ("4.5", lambda u: normalised(np.exp(u - u.max(1)[:, None].clip(0))), "nan or inf"),
        ("4.4", lambda y, k: -np.log(y.clip(0.01, 1)[range(len(y)), k]).sum(), "A floor"),
        ("4.4", lambda y, k: -np.log(y[range(len(y)), k] + 1e-5).sum(), "for some inputs"),
        ("2.2", lambda u: np.log(1 + 2.718**u), "It is close"),
        ("2.2", lambda u: np.log(1 + np.exp(np.clip(u, -50, 50))), "[0, 700]"),
        ("2.5", lambda u: normalised(2.72**u), "It is close"),
        ("5.4", lambda y, mean, spread: np.exp(y * spread + mean).round(), "rounds too much"),
        ("5.4", lambda y, mean, spread: np.exp(y * spread + mean) // 1, "rounds too much"),
        ("6.1", lambda slope, w, eta: w - eta * slope, "calls downhill(w, slope, eta)"),
        ("6.1", lambda w, slope, eta: w - ... * slope, "still a ..."),
        ("2.2", lambda u: u if u > 30 else np.log(1 + np.exp(u)), "use np.where"),
        ("10.2", lambda eta, mu, new_mu: eta * (1 - new_mu) * (1 - mu) ^ -1, "written with **"),
    ],
)
def test_a_nearly_right_function_is_told_why(number, function, told):
    feedback = check(number, function)
    assert feedback.state is State.WRONG and told in repr(feedback)


def test_a_failure_on_generated_inputs_shows_a_small_one_and_always_the_same():
    cards = {repr(check("1.2", lambda x, W, b: x.clip(-100, 100) @ W + b)) for _ in range(2)}
    (card,) = cards
    assert "With this input" in card and len(card.splitlines()) <= 14


def test_a_right_card_mentions_rounding_and_overwritten_inputs():
    def downhill(w, slope, eta):
        w -= eta * slope
        return w

    assert "overwrites w" in repr(check("6.1", downhill))
    assert "It rounds" in repr(check("2.5", lambda u: nn.softmax(u).round(3)))
    assert len(check("6.1", lambda w, slope, eta: w - eta * slope).parts) == 1


def test_prints_appear_for_the_simple_inputs_only(capsys):
    check("6.1", lambda w, slope, eta: print("here") or w - eta * slope)
    assert capsys.readouterr().out == "here\n" * 3


# Whatever comes back, there is a card


class Hostile(Exception):
    def refuse(self, *_arguments, **_named):
        raise SystemExit

    __repr__ = __str__ = __array__ = __float__ = __eq__ = refuse
    __hash__ = None


def holding_itself(times):
    value = []
    value.extend([value] * times)
    return value


ODD = {
    "itself": lambda: holding_itself(1),
    "itself twice": lambda: holding_itself(2),
    "itself in a tuple": lambda: (holding_itself(3), 1),
    "itself in an array": lambda: np.array([None, {0: holding_itself(2)}]),
    "vast array": lambda: np.broadcast_to(0.0, (10**6, 10**6)),
    "vast list": lambda: [[[0] * 999] * 999] * 999,
    "vast range": lambda: range(10**30),
    "vast number": lambda: 10**5000,
    "long text": lambda: "x" * 10**6,
    "many axes": lambda: np.zeros((2,) * 16),
    "largest floats": lambda: np.full(3, 1.7e308),
    "endless generator": lambda: (n for n in itertools.count()),
    "complex": lambda: np.complex128(1j),
    "dates": lambda: np.zeros(3, "datetime64[D]"),
    "ragged": lambda: [np.ones(2), np.ones((2, 3))],
    "empty": lambda: [],
    "empty tuple": lambda: (),
    "dict": lambda: {"u": 1},
    "bytes": lambda: b"\xff",
    "function": lambda: np.exp,
    "class": lambda: np.ndarray,
    "missing": lambda: pd.Series([pd.NA, 1]),
    "hostile": Hostile,
}


@pytest.mark.parametrize("kind", ODD)
@pytest.mark.filterwarnings("error")
def test_an_odd_value_gives_a_short_card(kind):
    value = ODD[kind]()
    cards = [check(number, lambda *_: value) for number in ("2.2", "7.2", "9.3")]
    cards += [check(number, value) for number in ("4.1", "3.2", "10.4")]
    for card in cards:
        assert card.state is State.WRONG and len(card._repr_html_()) < 6000


@pytest.mark.parametrize("error", [SystemExit, GeneratorExit, MemoryError, Hostile, StopIteration])
def test_any_exception_gives_a_card(error):
    def raising(*_given):
        raise error

    assert error.__name__ in repr(check("2.2", raising))
    rewarded = Write(title="", hint="", worked="", solution=abs, inputs=[(1,)], reward=raising)
    assert rewarded.judge(abs).state is State.WRONG


def test_a_generator_is_named():
    assert "is a generator" in repr(check("2.2", lambda u: (yield u)))


@pytest.mark.parametrize("at_call", [1, 50])
def test_an_interrupt_interrupts(at_call):
    calls, stdout = itertools.count(1), sys.stdout

    def softplus(u):
        if next(calls) == at_call:
            raise KeyboardInterrupt
        return np.logaddexp(0, u)

    with pytest.raises(KeyboardInterrupt):
        check("2.2", softplus)
    assert sys.stdout is stdout


def test_a_lecturers_function_may_return_words_but_not_what_cannot_be_compared():
    def sign(u):
        return "plus" if u > 0 else "minus"

    exercise = Write(title="", hint="", worked="", solution=sign, inputs=[(1,), (-1,)])
    assert exercise.judge(sign).state is State.RIGHT
    assert exercise.judge(lambda u: sign(-u)).state is State.WRONG
    exercise.solution = lambda u: {"u": u}
    with pytest.raises(TypeError, match="must return numbers"):
        exercise.judge(sign)
