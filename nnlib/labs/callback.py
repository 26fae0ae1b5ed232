"""A lab's functions ask for controls by naming them as parameters."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from nnlib._base import checks
from nnlib._base.language import _

Function = TypeVar("Function", bound=Callable[..., Any])


def asks_for(*names: str) -> Callable[[Function], Function]:
    """Mark a function whose `**values` are to hold these controls, and not every one."""

    def mark(function: Function) -> Function:
        vars(function)["asks_for"] = names
        return function

    return mark


class Callback:
    """A function that a lab calls: with `given` arguments, then the controls that it names."""

    def __init__(self, function: Callable[..., Any], given: int, offered: Iterable[str]) -> None:
        self.function, offered = function, list(offered)
        parameters = list(inspect.signature(function).parameters.values())[given:]
        self.names: list[str] = []
        for each in parameters:
            if each.kind is each.VAR_KEYWORD:
                self.names += getattr(function, "asks_for", offered)
            elif each.name in offered or each.default is each.empty:
                self.names.append(each.name)
        for name in self.names:
            if name not in offered:
                raise TypeError(checks.unknown_name(name, offered, _("a control of this lab")))

    def __call__(self, values: Mapping[str, Any], *given: Any) -> Any:
        return self.function(*given, **{name: values[name] for name in self.names})
