"""The exercises of lesson 10: learning rate and momentum."""

import nnlib as nn
from nnlib._base.language import _
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.functions import Arguments, FindTheBug, Write
from nnlib.exercises.inputs import Draw
from nnlib.exercises.targets import Reach


@declare("10.1")
def two_steps() -> ByHand:
    eta, mu, w0 = 0.1, 0.5, 4
    v1 = -eta * 2 * w0
    w1 = w0 + v1
    v2 = mu * v1 - eta * 2 * w1
    return ByHand(
        title=_("Two steps by hand"),
        solution={"v1": v1, "w1": w1, "v2": v2, "w2": w1 + v2},
        mistakes={
            _("The velocity points downhill, against the gradient."): {"v1": -v1},
            _("The gradient of w² is 2w."): {"v1": -eta * w0},
            _("The velocity already has its sign: add it to w."): {"w1": w0 - v1, "w2": w1 - v2},
            _("The share μ of the last step is missing."): {"v2": -eta * 2 * w1},
            _("Find the gradient afresh, at the new weight."): {"v2": mu * v1 + v1},
            _("μ scales the old velocity alone."): {"v2": mu * (v1 - eta * 2 * w1)},
        },
        hint=_("Each step has three parts: the gradient 2w, then the new v, then the new w."),
        worked=_(
            "First g = 8, so v = −0.8 and w = 3.2. "
            "Then g = 6.4, so v = 0.5·(−0.8) − 0.64 = −1.04 and w = 2.16."
        ),
    )


@declare("10.2")
def same_pace() -> Write:
    def matching_rate(eta: float, mu: float, new_mu: float) -> float:
        effective = eta / (1 - mu)
        return effective * (1 - new_mu)

    return Write(
        title=_("Keep the pace"),
        solution=matching_rate,
        inputs=[(0.5, 0.5, 0.9), (0.3, 0.0, 0.8), (0.04, 0.95, 0.6)],
        generate=lambda draw: (draw.rate(), draw.shares(), draw.shares()),
        mistakes={
            _("The ratio is upside down. More momentum needs a lower rate."): (
                lambda eta, mu, new_mu: matching_rate(eta, new_mu, mu)
            ),
            _("That is the effective rate itself. Which η gives it with the new momentum?"): (
                lambda eta, mu, new_mu: matching_rate(eta, mu, 0)
            ),
            _("The old momentum counts too."): lambda eta, mu, new_mu: matching_rate(
                eta, 0, new_mu
            ),
            _("1 + μ is for a slope that keeps flipping. Here it is steady."): (
                lambda eta, mu, new_mu: matching_rate(eta, -mu, -new_mu)
            ),
        },
        hint=_("Write the effective rate for both settings, and make the two equal."),
        worked=_("η / (1 − μ) must stay the same, so η changes in proportion to 1 − μ."),
    )


@declare("10.3")
def no_memory() -> FindTheBug:
    def travel(w: float, gradients: list[float], eta: float, mu: float) -> float:
        v = 0.0
        for g in gradients:
            v = mu * v - eta * g
            w = w + v
        return w

    def bug(w: float, gradients: list[float], eta: float, mu: float) -> float:
        for g in gradients:
            v = 0.0
            v = mu * v - eta * g
            w = w + v
        return w

    def generate(draw: Draw) -> Arguments:
        gradients = draw.numbers(draw.records()).tolist()
        return draw.numbers(), gradients, draw.rate(), draw.shares()

    return FindTheBug(
        title=_("Momentum that does nothing"),
        solution=travel,
        bug=bug,
        inputs=[
            (0.0, [1.0, 1.0], 0.1, 0.5),
            (2.0, [3.0, -1.0, 2.0], 0.2, 0.9),
            (1.0, [-2.0] * 5, 0.05, 0.7),
        ],
        generate=generate,
        mistakes={
            _("The sign is flipped: this climbs the hill."): (
                lambda w, gradients, eta, mu: travel(w, gradients, -eta, mu)
            ),
            _("The weight moves before the velocity is updated, so it is a step behind."): (
                lambda w, gradients, eta, mu: travel(w, gradients[:-1], eta, mu)
            ),
            _("Some books scale the gradient by 1 − μ. This course does not."): (
                lambda w, gradients, eta, mu: travel(w, gradients, eta * (1 - mu), mu)
            ),
        },
        hint=_("What is v, each time that it is multiplied by μ?"),
        worked=_("The velocity was reset at every step. It starts at 0 once, before the loop."),
    )


@declare("10.4")
def low_rate() -> Reach:
    def shortfall(lab: "nn.labs.Lab") -> str | None:
        if lab.results["steps_needed"] < 55:
            return None
        if lab.controls["momentum"].value < 0.83:
            return _("The path still crawls along the floor: the effective rate is too low.")
        return _("The path overshoots the bottom, and loses time in swinging back.")

    return Reach(
        title=_("Momentum does the work"),
        lab=lambda: nn.labs.ravine(),
        fixed={"learning_rate": 0.01},
        solution={"momentum": 0.83},
        shortfall=shortfall,
        hint=_("Raise the momentum until the path only just passes the cross."),
        worked=_(
            "Momentum raises the effective rate along the floor, here about sixfold. "
            "The quickest run is on the edge between crawling and swinging."
        ),
    )
