"""Widgets that the pages share. The user's text goes only into escaped HTML and list options,
since JupyterLab would typeset a $ in a label."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets
from markupsafe import escape

from nnlib.labs import session


def row(*parts: widgets.Widget, look: str = "nn-row") -> widgets.Widget:
    return widgets.HBox(list(parts)).add_class(look)


def show(widget: widgets.Widget, shown: object) -> None:
    widget.layout.display = None if shown else "none"


def button(label: str, action: Callable[[], object]) -> widgets.Widget:
    made, loop = widgets.Button(description=label), session.running_loop()
    made.on_click(lambda _button: session.run_on(loop, action))
    return made


class Text(widgets.HTML):  # type: ignore[misc]
    """Shows text as text; only a `markupsafe.Markup` counts as HTML."""

    def __init__(self, look: str, words: str = "") -> None:
        super().__init__()
        self.add_class(look)
        self.say(words)

    def say(self, words: str) -> None:
        self.value = str(escape(words))


class Menu:
    """A drop-down list that shows the project's state, and acts only when a person changes it."""

    def __init__(self, label: str, act: Callable[[Any], object]) -> None:
        self.widget = widgets.Dropdown(description=label)
        self._act, self._loop = act, session.running_loop()
        self._showing = False
        self.widget.observe(self._changed, "index")

    def show(self, options: Iterable[tuple[str, Any]], value: Any) -> None:
        options = tuple(options)
        values = [each for _label, each in options]
        self._showing = True
        try:
            if options != tuple(self.widget.options):
                self.widget.index = None
                self.widget.options = options
            self.widget.index = values.index(value) if value in values else None
        finally:
            self._showing = False

    def _changed(self, change: Any) -> None:
        if not self._showing and change.new is not None:
            value = self.widget.options[change.new][1]
            session.run_on(self._loop, lambda: self._act(value))
