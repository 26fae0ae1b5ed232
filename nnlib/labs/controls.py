"""The controls of a lab. Each is an ordinary ipywidgets widget."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as widgets
import numpy as np

from nnlib._base.language import _

_ROUND = (1, 1.5, 2, 3, 5, 7)


def slider(
    label: str, low: float, high: float, value: float | None = None, step: float | None = None
) -> widgets.Widget:
    """A slider from `low` to `high`. It takes whole numbers if its `step` is an int."""
    value = (low + high) / 2 if value is None else value
    if not low <= value <= high or low == high:
        raise ValueError(
            _("The slider {label!r} needs low ≤ value ≤ high, with low below high.").format(
                label=label
            )
        )
    step = step or 10.0 ** np.floor(np.log10((high - low) / 40))
    shared = {"description": label, "min": low, "max": high, "value": value, "step": step}
    if isinstance(step, int):
        return widgets.IntSlider(**shared)
    digits = len(f"{step:f}".rstrip("0").partition(".")[2])
    return widgets.FloatSlider(readout_format=f".{digits}f", **shared)


def notches(label: str, options: Iterable[Any] | Mapping[str, Any], value: Any) -> widgets.Widget:
    """A slider that stops only at the given values. A dict gives each value a name to show."""
    return widgets.SelectionSlider(description=label, options=_named(options), value=value)


def log_slider(
    label: str, low: float, high: float, value: float, *, zero: bool = False
) -> widgets.Widget:
    """A slider over 1, 1.5, 2, 3, 5, 7, 10, 15, …, for rates and the like; `zero` adds 0."""
    round_values = (float(f"{digit}e{power}") for power in range(-9, 7) for digit in _ROUND)
    values = {low, value, high} | {each for each in round_values if low < each < high}
    return notches(label, sorted(values | {0.0} if zero else values), value)


def choice(
    label: str, options: Iterable[Any] | Mapping[str, Any], value: Any = None
) -> widgets.Widget:
    """A drop-down list, set to its first entry unless `value` names another."""
    named = _named(options)
    value = named[0][1] if value is None else value
    return widgets.Dropdown(description=label, options=named, value=value)


def switch(label: str, value: bool = False) -> widgets.Widget:
    """A box to tick."""
    return widgets.Checkbox(description=label, value=value, indent=False)


def field(label: str, value: float, step: float = 0.05, limit: float = 1000.0) -> widgets.Widget:
    """A box in which to type a number between −limit and +limit."""
    return widgets.BoundedFloatText(
        description=label, value=value, step=step, min=-limit, max=limit
    )


def move(control: widgets.Widget, value: Any) -> None:
    """Set a control. A value that it cannot take is refused, where the widget would clip it."""
    if hasattr(control, "options") and value not in (known := control._options_values):
        message = _("{label} cannot be {value!r}. Choose from: {known}.")
        known = ", ".join(map(repr, known))
        raise ValueError(message.format(label=control.description, value=value, known=known))
    if hasattr(control, "min") and not control.min <= round(value, 9) <= control.max:
        message = _("{label} runs from {low:g} to {high:g}, so it cannot be {value!r}.")
        low, high = control.min, control.max
        raise ValueError(message.format(label=control.description, low=low, high=high, value=value))
    control.value = value


def shown(control: widgets.Widget) -> str:
    """Return a control's label and value, as a reader sees them."""
    value = getattr(control, "label", None) or control.value
    if isinstance(value, bool):
        value = _("on") if value else _("off")
    return f"{control.description} = {_text(value)}"


def _named(options: Iterable[Any] | Mapping[str, Any]) -> list[tuple[str, Any]]:
    if isinstance(options, Mapping):
        pairs = list(options.items())
    else:
        pairs = [(_text(option), option) for option in options]
    if any(value is None for _label, value in pairs):
        raise ValueError(_("A control cannot hold None. Let 0 or a word stand for it."))
    return pairs


def _text(value: Any) -> str:
    if isinstance(value, float):
        return np.format_float_positional(value, 6, trim="-").replace("-", "−")
    return str(value)
