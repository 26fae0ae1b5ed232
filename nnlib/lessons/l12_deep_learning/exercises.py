"""The exercises of lesson 12: deep learning."""

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.functions import Arguments, FindTheBug, Write
from nnlib.exercises.inputs import Draw, arrays
from nnlib.exercises.targets import Reach


@declare("12.1")
def fading() -> ByHand:
    delta, w, layers, inputs = 0.8, 2, 5, 50
    return ByHand(
        title=_("Factors by hand"),
        solution={"delta": delta * (w / 4) ** layers, "spread": np.sqrt(2 / inputs)},
        workings=[lambda step: {"delta": delta * step((w / 4) ** layers)}],
        mistakes={
            _("δ is multiplied by each weight as well as by each slope."): {
                "delta": delta / 4**layers
            },
            _("The slope f′ of the activation is missing from the chain."): {
                "delta": delta * w**layers
            },
            _("At u = 0 the logistic's output is ½, but its slope is not."): {"delta": delta},
            _("That is after one layer. The factor applies five times."): {"delta": delta * w / 4},
            _("That is the variance. Take its square root."): {"spread": 2 / inputs},
            _("That suits tanh. ReLU silences half of its sums, and needs more."): {
                "spread": inputs**-0.5
            },
            _("It is the number of inputs that counts, not of units."): {
                "spread": np.sqrt(2 / 200)
            },
        },
        hint=_("Each layer multiplies δ by weight · slope. He's rule gives a variance."),
        worked=_(
            "Each factor is 2·¼ = ½, and 0.8 / 2⁵ = 0.025. "
            "The variance should be 2 / 50 = 0.04, whose square root is 0.2."
        ),
    )


@declare("12.2")
def level_tanh() -> Reach:
    def shortfall(lab: "nn.labs.Lab") -> str | None:
        factor = float(f"{lab.results['delta_factor']:.2g}")  # two digits, as the lab shows it
        if factor < 1:
            return _("δ shrinks: a typical layer multiplies it by less than 1.")
        if factor > 3:
            return _("δ grows too fast: the weights more than make up for the slopes.")
        return None

    return Reach(
        title=_("Twenty layers of tanh"),
        lab=lambda: nn.labs.depth(),
        fixed={"layers": 20, "f": "tanh"},
        solution={"scale": 1.1},
        shortfall=shortfall,
        hint=_("ReLU needed √2 because it silences half of its units. Does tanh silence any?"),
        worked=_("The slope of tanh is 1 at 0, and less elsewhere. So s must be a little above 1."),
    )


@declare("12.3")
def dropout() -> FindTheBug:
    def drop(z: Array, chance: Array, p: float) -> Array:
        kept = chance >= p
        return z * kept / (1 - p)

    def bug(z: Array, chance: Array, p: float) -> Array:
        kept = chance >= p
        return z * kept / p

    z, chance = np.array([1.0, 2.0, 3.0, 4.0]), np.array([0.1, 0.9, 0.45, 0.7])

    def generate(draw: Draw) -> Arguments:
        shape = draw.one_of((draw.size(),), (draw.records(), draw.size()))
        chance = draw.shares(*shape)
        return draw.numbers(*shape), chance, draw.one_of(draw.shares(), float(chance.flat[0]))

    return FindTheBug(
        title=_("Right only at one half"),
        solution=drop,
        bug=bug,
        inputs=[(z, chance, 0.2), (z, chance, 0.75), (*arrays((2, 2)), chance.reshape(2, 2), 0.4)],
        generate=generate,
        mistakes={
            _("The survivors must be scaled up, or the next layer's sums shrink in training."): [
                lambda z, chance, p: np.where(chance >= p, z, 0),
                lambda z, chance, p: np.where(chance >= p, z, 0) * (1 - p),
            ],
            _("The line with `kept` was right: an output is kept if its chance is p or more."): [
                lambda z, chance, p: np.where(chance > p, z, 0) / (1 - p),
                lambda z, chance, p: np.where(chance < 1 - p, z, 0) / (1 - p),
            ],
            _("Now p is the share that is kept. It should be the share that is silenced."): [
                lambda z, chance, p: np.where(chance < p, z, 0) / p,
                lambda z, chance, p: drop(z, chance, 1 - p),
            ],
        },
        hint=_(
            "With p = 0.2, what share survives? What must they be divided by, to make up for that?"
        ),
        worked=_(
            "A share 1 − p survives, so that is the divisor. At p = ½ the two happen to agree."
        ),
    )


@declare("12.4")
def normalizing() -> Write:
    def batch_norm(u: Array, gamma: Array, beta: Array) -> Array:
        u_hat = (u - u.mean(axis=0)) / np.sqrt(u.var(axis=0) + 1e-5)
        return gamma * u_hat + beta

    def scaled(u: Array, variance: Array, gamma: Array, beta: Array) -> Array:
        return gamma * (u - u.mean(axis=0)) / np.sqrt(variance) + beta

    gamma, beta = np.array([2.0, 0.5]), np.array([1.0, -1.0])

    def generate(draw: Draw) -> Arguments:
        units = draw.size()
        u = draw.numbers(draw.records(2), units)
        if draw.rng.random() < 0.3:
            u[0] = draw.numbers(units)  # an outlier
        return u, draw.numbers(units), draw.numbers(units)

    return Write(
        title=_("Batch normalization"),
        solution=batch_norm,
        inputs=[
            (np.array([[1.0, 10.0], [5.0, 40.0]]), gamma, beta),
            arrays((5, 3), 3, 3),
            arrays((4, 4), 4, 4),
            (np.array([[3.0, 1.0], [3.0, 2.0], [3.0, 6.0]]), gamma, beta),
            (np.array([[0.001, 1.0], [0.003, 2.0], [0.002, 6.0]]), gamma, beta),
        ],
        generate=generate,
        mistakes={
            _("This runs along the wrong axis. Each unit is standardised over the records."): (
                lambda u, gamma, beta: gamma * batch_norm(u.T, np.ones(1), np.zeros(1)).T + beta
            ),
            _("Each column needs a mean and a spread of its own."): (
                lambda u, gamma, beta: gamma * (u - u.mean()) / np.sqrt(u.var() + 1e-5) + beta
            ),
            _("Divide by the square root of the variance."): (
                lambda u, gamma, beta: gamma * (u - u.mean(axis=0)) / (u.var(axis=0) + 1e-5) + beta
            ),
            _("γ and β are missing."): lambda u, gamma, beta: batch_norm(
                u, 0 * gamma + 1, 0 * beta
            ),
            _("Multiply by γ first, and add β afterwards."): (
                lambda u, gamma, beta: batch_norm(u, gamma, gamma * beta)
            ),
            _("ε belongs under the square root, beside the variance."): (
                lambda u, gamma, beta: gamma * (u - u.mean(axis=0)) / (u.std(axis=0) + 1e-5) + beta
            ),
            _("The variance of the batch divides by the number of records, not by one less."): (
                lambda u, gamma, beta: scaled(u, u.var(axis=0, ddof=1) + 1e-5, gamma, beta)
            ),
            _("ε is 10⁻⁵, which Python writes as `1e-5`. `10e-5` is ten times that."): (
                lambda u, gamma, beta: scaled(u, u.var(axis=0) + 10e-5, gamma, beta)
            ),
            _("A unit whose sums are all equal gives 0 / 0. That is what ε is for."): (
                lambda u, gamma, beta: gamma * (u - u.mean(axis=0)) / u.std(axis=0) + beta
            ),
        },
        hint=_("Records are rows, so a unit's mean and variance are taken with `axis=0`."),
        worked=_(
            "Standardise each column, with ε under the root. Then γ stretches it and β shifts it."
        ),
    )
