"""A lab's functions ask for controls by naming them as parameters."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from nnlib._base import checks
from nnlib._base.language import _


class Callback:
    """A function, and the names of the values that it asks for after its first `given` ones."""

    def __init__(self, function: Callable[..., Any], given: int, offered: Iterable[str]) -> None:
        self.function, offered = function, list(offered)
        parameters = list(inspect.signature(function).parameters.values())[given:]
        takes_all = any(each.kind is each.VAR_KEYWORD for each in parameters)
        self.names = offered if takes_all else [p.name for p in parameters if p.name in offered]
        for each in parameters:
            needed = each.default is each.empty and each.kind is not each.VAR_KEYWORD
            if needed and each.name not in offered:
                raise TypeError(checks.unknown_name(each.name, offered, _("a control of this lab")))

    def __call__(self, values: Mapping[str, Any], *given: Any) -> Any:
        return self.function(*given, **{name: values[name] for name in self.names})
