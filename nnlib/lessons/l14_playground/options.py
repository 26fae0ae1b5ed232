"""The playground's settings: their usual values, their checks and their controls."""

from collections.abc import Iterable, Mapping
from math import inf
from numbers import Real
from typing import Any

import ipywidgets as widgets
import numpy as np

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.data.plane_features import FEATURES, feature_names
from nnlib.labs.controls import choice, notches, slider, switch
from nnlib.lessons.l14_playground.design import RECORDS, SURFACES

MOST_LAYERS, MOST_UNITS = 6, 8

USUAL: dict[str, Any] = {
    "data": "circles", "classes": 2, "noise": 0.05, "training_share": 0.5, "data_seed": 0,
    "features": ("x1", "x2"), "layers": (4, 2), "activation": "tanh", "init": "auto", "seed": 0,
    "loss": "cross_entropy", "l1": 0.0, "l2": 0.0,
    "learning_rate": 0.03, "momentum": 0.0, "optimizer": "sgd", "batch_size": 10, "speed": 60,
    "test_points": False, "hard": False,
}  # fmt: skip
TRAINING = ("learning_rate", "momentum", "optimizer", "batch_size", "l1", "l2")  # act in mid-run
TOOLS = ("play", "rewind", "pin", "weights", "code")  # can be hidden, like the settings

RANGES = {
    "classes": (2, 5), "noise": (0, 0.5), "training_share": (0.02, 0.98), "data_seed": (0, inf),
    "seed": (0, inf), "l1": (0, 10), "l2": (0, 10), "learning_rate": (0, 100),
    "momentum": (0, 0.99), "batch_size": (1, RECORDS), "speed": (1, inf),
}  # fmt: skip
WHOLE = ("classes", "data_seed", "seed", "batch_size")


def menus() -> dict[str, dict[str, str]]:
    """Return the entries of each drop-down list: a value, and the words for it."""
    return {
        "data": {
            "circles": _("circles"),
            "xor": _("XOR"),
            "blobs": _("blobs"),
            "spiral": _("spiral"),
            "plane": _("plane (quantity)"),
            "hills": _("hills (quantity)"),
        },
        "activation": {
            "tanh": _("tanh"),
            "relu": _("ReLU"),
            "leaky_relu": _("leaky ReLU"),
            "logistic": _("logistic"),
            "identity": _("identity"),
        },
        "init": {
            "auto": _("to suit"),
            "glorot": _("Glorot"),
            "he": _("He"),
            "small": _("small, ±0.05"),
        },
        "loss": {"cross_entropy": _("cross-entropy"), "squared_error": _("squared error")},
        "optimizer": {"sgd": _("gradient descent"), "adam": _("Adam")},
    }


def checked(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return settings in the form that their controls hold, or say what is wrong with one."""
    return {name: _checked(name, value) for name, value in values.items()}


def preset(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return every setting, given those that a lecturer has chosen."""
    values = checked(values)
    if values.get("data") in SURFACES and (
        values.get("classes", 2) != 2 or values.get("loss") == "cross_entropy"
    ):
        raise ValueError(
            _(
                "{data!r} is a quantity to predict, so it has no classes and uses squared error. "
                "Leave out classes and loss, or choose other data."
            ).format(data=values["data"])
        )
    return USUAL | ({"momentum": 0.9} if values.get("optimizer") == "adam" else {}) | values


def on_view(show: Iterable[str] | None, hide: Iterable[str]) -> set[str]:
    """Return the names of the settings and tools that a student may use."""
    everything = dict.fromkeys([*USUAL, *TOOLS])
    shown, hidden = (
        list(names) if np.iterable(names) and not isinstance(names, str) else [names]
        for names in (everything if show is None else show, hide)
    )
    for name in shown + hidden:
        checks.named(name, everything, _("a control of the playground"))
    return {str(name) for name in shown if name not in hidden}


def controls(values: Mapping[str, Any]) -> dict[str, widgets.Widget]:
    """Make a control for each setting. The picture or a button works those with no label."""

    def menu(name: str, label: str) -> widgets.Widget:
        return choice(label, {words: key for key, words in menus()[name].items()}, values[name])

    def stops(name: str, label: str, usual: Iterable[float]) -> widgets.Widget:
        return notches(label, labelled(name, [*usual, values[name]]), values[name])

    rates = [float(f"{digit}e{power}") for power in range(-4, 1) for digit in (1, 2, 3, 5, 10)]
    decays = [0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0]
    unseen = ("data_seed", "features", "layers", "seed")
    return {
        "data": menu("data", _("data")),
        "classes": slider(_("classes"), 2, 5, values["classes"], 1),
        "noise": stops("noise", _("noise"), [0.01, 0.02, 0.03, *np.arange(11) / 20]),
        "training_share": stops("training_share", _("training share"), np.arange(1, 10) / 10),
        "activation": menu("activation", _("hidden activation")),
        "init": menu("init", _("initial weights")),
        "loss": menu("loss", _("error function")),
        "l1": stops("l1", _("L1 decay"), decays),
        "l2": stops("l2", _("L2 decay"), decays),
        "learning_rate": stops("learning_rate", _("learning rate η"), rates),
        "momentum": stops("momentum", _("momentum μ"), [*np.arange(10) / 10, 0.95, 0.99]),
        "optimizer": menu("optimizer", _("optimizer")),
        "batch_size": stops("batch_size", _("batch size"), [1, 2, 5, 10, 20, 30, 50, 100, RECORDS]),
        "speed": stops("speed", _("epochs/s"), [3, 10, 30, 60, 200, inf]),
        "test_points": switch(_("test points"), values["test_points"]),
        "hard": switch(_("hard boundary"), values["hard"]),
    } | {name: widgets.ValueWidget(value=values[name]) for name in unseen}


def labelled(name: str, stops: Iterable[float]) -> dict[str, float]:
    """Return a slider's stops in order, each under the words that the slider shows for it."""
    special = {("batch_size", RECORDS): _("all"), ("speed", inf): _("most")}
    words = {}
    for stop in sorted({_checked(name, stop) for stop in stops}):
        text = f"{100 * stop:.10g}%" if name == "training_share" else f"{stop:.10g}"
        words[special.get((name, stop), text)] = stop
    return words


def _checked(name: str, value: Any) -> Any:
    checks.named(name, USUAL, _("a setting of the playground"))
    if name == "features":
        names = feature_names(value)
        return tuple(feature for feature in FEATURES if feature in names)
    if name == "layers":
        return _layers(value)
    if name in RANGES:
        return _number(name, RECORDS if name == "batch_size" and value is None else value)
    if isinstance(USUAL[name], str):
        checks.named(value, menus()[name], _("a choice of {name}").format(name=name))
    elif not isinstance(value, bool):
        raise ValueError(_("{name} must be True or False, not {!r}.").format(value, name=name))
    return value


def _number(name: str, value: Any) -> float:
    low, high = RANGES[name]
    if name in WHOLE:
        value = checks.count(value, name, int(low))
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= float(value) <= high:
        message = _("{name} must be a number from {low:g} to {high:g}, not {value!r}.")
        raise ValueError(message.format(name=name, low=low, high=high, value=value))
    return int(float(value)) if name in WHOLE else float(value)


def _layers(value: Any) -> tuple[int, ...]:
    units = list(value) if np.iterable(value) else [None]
    if len(units) > MOST_LAYERS or any(count not in range(1, MOST_UNITS + 1) for count in units):
        raise ValueError(
            _(
                "layers lists the units of each hidden layer, as in [4, 2], or [] for none: up "
                "to {layers} layers of 1 to {units} units. It cannot be {value!r}."
            ).format(layers=MOST_LAYERS, units=MOST_UNITS, value=value)
        )
    return tuple(map(int, units))  # type: ignore[arg-type]
