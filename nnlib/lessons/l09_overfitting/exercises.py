"""The exercises of lesson 09: overfitting."""

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.function_text import Function
from nnlib.exercises.functions import Arguments, FindTheBug, Write
from nnlib.exercises.inputs import Draw, arrays
from nnlib.exercises.targets import Reach


@declare("9.1")
def patience() -> ByHand:
    return ByHand(
        title=_("Early stopping by hand"),
        solution={"stops_after": 8, "keeps": 5},
        mistakes={
            _("One rise is not enough: the run waits three epochs for a new low."): {
                "stops_after": 4
            },
            _("A new low starts the wait afresh."): {"stops_after": 7},
            _("The run cannot know that this was its best epoch until it has waited."): {
                "stops_after": 5
            },
            _("Falling is not enough. Only a new lowest error starts the wait afresh."): {
                "stops_after": 10
            },
            _("That waits one epoch too many. The wait begins right after the lowest error."): {
                "stops_after": 9
            },
            _("The run goes back to its best weights, not its last."): {"keeps": 8},
            _("The run stopped before it saw that epoch."): {"keeps": 10},
        },
        hint=_(
            "Under each epoch, write how many epochs have passed since the lowest error so far."
        ),
        worked=_(
            "Epoch 5 sets a low of 0.40, and epochs 6, 7 and 8 fail to beat it. The run stops and "
            "goes back to epoch 5. With more patience it would have found epoch 10."
        ),
    )


@declare("9.2")
def decay() -> Write:
    def decay_step(
        W: Array, b: Array, dW: Array, db: Array, eta: float, lam: float
    ) -> tuple[Array, Array]:
        return W - eta * (dW + lam * W), b - eta * db

    def scaled(factor: Function) -> Function:
        return lambda W, b, dW, db, eta, lam: decay_step(W, b, dW, db, eta, lam * factor(eta))

    def generate(draw: Draw) -> Arguments:
        inputs, units = draw.size(), draw.size()
        W, dW = draw.numbers(inputs, units), draw.numbers(inputs, units)
        return (
            W,
            draw.numbers(units),
            dW,
            draw.numbers(units),
            draw.rate(),
            draw.one_of(0.0, draw.rate(), draw.rate()),
        )

    return Write(
        title=_("A step with weight decay"),
        solution=decay_step,
        inputs=[
            (*arrays((2, 1), 1, (2, 1), 1), 0.2, 0.5),
            (*arrays((3, 2), 2, (3, 2), 2), 0.4, 0.1),
        ],
        generate=generate,
        mistakes={
            _("The biases should be left alone: only weights decay."): (
                lambda W, b, dW, db, eta, lam: decay_step(W, b, dW, db + lam * b, eta, lam)
            ),
            _("That is a plain step, with no decay."): scaled(lambda eta: 0),
            _("The sign is flipped, so the weights grow instead of decaying."): scaled(
                lambda eta: -1
            ),
            _("The penalty is part of the slope, so η multiplies it too."): scaled(
                lambda eta: 1 / eta
            ),
            _("The ½ in the penalty cancels the 2 from its square."): [
                scaled(lambda eta: 2),
                scaled(lambda eta: 0.5),
            ],
        },
        hint=_("What does the penalty add to a weight's slope? And to a bias's?"),
        worked=_("Each weight's slope gains λw. Then weights and biases take the usual step."),
    )


@declare("9.3")
def peeking() -> FindTheBug:
    def error_to_report(validation_errors: Array, test_errors: Array) -> float:
        chosen = np.argmin(validation_errors)
        return test_errors[chosen]

    def bug(validation_errors: Array, test_errors: Array) -> float:
        chosen = np.argmin(test_errors)
        return test_errors[chosen]

    def generate(draw: Draw) -> Arguments:
        networks = draw.size(1, 40)
        places = draw.rng.choice(
            100, networks, replace=False
        )  # no ties: the task has no rule for them
        validation = draw.one_of(0, 1000) + places
        return validation / draw.one_of(0.1, 100, 1000, 1e6), abs(draw.numbers(networks))

    return FindTheBug(
        title=_("A flattering report"),
        solution=error_to_report,
        bug=bug,
        inputs=[
            (np.array([0.5, 0.3, 0.4]), np.array([0.52, 0.38, 0.35])),
            (np.array([0.2, 0.6, 0.25, 0.3]), np.array([0.31, 0.58, 0.22, 0.27])),
            (np.array([0.7, 0.45, 0.44]), np.array([0.66, 0.41, 0.49])),
        ],
        generate=generate,
        mistakes={
            _("The choice is right, but the score that made a choice flatters it."): (
                lambda validation, test: validation.min()
            ),
            _("These are errors, so lower is better."): (
                lambda validation, test: test[validation.argmax()]
            ),
            _("The test errors still have a say in the choice."): (
                lambda validation, test: test[np.argmin(validation + test)]
            ),
        },
        hint=_("One set is for choosing, and another is for reporting. Which does which?"),
        worked=_("Choose by the validation errors. Report the chosen network's test error."),
    )


@declare("9.4")
def no_decay() -> Reach:
    def shortfall(lab: "nn.labs.Lab") -> str | None:
        history = lab.run.trainer.history
        if round(history.validation_error[-1], 2) < 0.35:
            return None
        if history.error[-1] > 0.35:
            return _("This underfits: even the training error stays high.")
        return _("This overfits: the network has too many units for so few records.")

    return Reach(
        title=_("Without decay or early stopping"),
        lab=lambda: nn.labs.overfitting(),
        solution={"units": 4, "records": 640},
        shortfall=shortfall,
        hint=_("Two cures are left, and you may use both. One of them can be overdone."),
        worked=_(
            "Take all the records, and only a few more units than it takes to enclose the disc."
        ),
    )
