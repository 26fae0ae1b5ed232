"""The labs of lesson 02, and what the lesson says about them."""

import numpy as np
import pytest
from matplotlib.figure import Figure

import nnlib as nn
from nnlib.lessons.l02_activations.tangent import FUNCTIONS


@pytest.mark.parametrize(
    ("function", "u", "words"),
    [
        ("logistic", 0, "f(0.0) = 0.5000,   f′(0.0) = 0.2500"),
        ("logistic", 3, "f(3.0) = 0.9526,   f′(3.0) = 0.0452"),
        ("tanh", 0, "f(0.0) = 0.0000,   f′(0.0) = 1.0000"),
        ("tanh", 3, "f(3.0) = 0.9951,   f′(3.0) = 0.0099"),
        ("leaky_relu", -2, "f(−2.0) = −0.2000,   f′(−2.0) = 0.1000"),
        ("relu", 2, "the output rises by 0.1000"),
        ("relu", 0, "no tangent"),
        ("step", 1e-16, "no tangent"),  # a slider's 0 may be a hair off
    ],
)
def test_tangent_readout(function, u, words):
    assert words in nn.labs.tangent(function).set(u=u).words


@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_tangent_touches_the_curve_inside_the_panel(function):
    f, lab = FUNCTIONS[function][0], nn.labs.tangent(function)
    for u in (-6, -0.7, 1.3, 6):
        curve, slopes = lab.set(u=u).figure().axes
        (x0, z0), (x1, z1) = curve.lines[-2].get_xydata()
        assert (z1 - z0) / (x1 - x0) == pytest.approx((f(u + 1e-6) - f(u - 1e-6)) / 2e-6, abs=1e-6)
        assert (z0 + z1) / 2 == pytest.approx(f(u))
        for ax in (curve, slopes):
            assert ax.viewLim.contains(*ax.lines[-1].get_xydata()[0])


def test_an_unknown_function_is_named_with_a_cure():
    with pytest.raises(ValueError, match="logistic"):
        nn.labs.tangent("logistc")


def test_the_logistic_slope_falls_below_a_hundredth_at_4_6():
    assert nn.logistic.derivative(4.5) > 0.01 > nn.logistic.derivative(4.6)


def test_a_jump_is_not_joined_up():
    ax = Figure().subplots()
    ax.set_xlim(-1, 1)
    nn.plots.activation_curves.graph(ax, nn.step)
    assert np.nanmax(np.abs(np.diff(ax.lines[0].get_ydata()))) == 0


def test_shapes():
    lab = nn.labs.activation_shapes().set(a=-1, b_linear=1.5, b_exponential=-0.5)
    assert "2.00, −3.00 and 2.72" in lab.words
    u, z = lab.figure().axes[0].lines[-2].get_data()
    np.testing.assert_allclose(z, np.abs(u))


def bar_heights(lab):
    return [line.get_ydata()[1] for line in lab.figure().axes[1].lines[-3:]]


@pytest.mark.parametrize("shift", [-3, 0, 3])
def test_softmax_bars_are_saitos_numbers_whatever_the_shift(shift):
    lab = nn.labs.softmax_bars().set(shift=shift)
    assert bar_heights(lab) == pytest.approx([0.01821127, 0.24519181, 0.73659691], abs=1e-8)
    assert lab.words.endswith("= 0.018")


def test_raising_one_sum_lowers_the_other_probabilities():
    lab = nn.labs.softmax_bars()
    before, after = bar_heights(lab), bar_heights(lab.set(u1=3))
    assert np.sign(np.subtract(after, before)).tolist() == [1, -1, -1]
