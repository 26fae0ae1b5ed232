"""The widgets of a lab: controls, then the picture, then a line or two of words."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.resources import files

import ipywidgets as widgets
from markupsafe import Markup, escape

from nnlib._base.language import _
from nnlib.labs import session


class View:
    """The parts that a lab shows. `arrange` puts them together."""

    def __init__(self, controls: Sequence[widgets.Widget], width: float) -> None:
        self.controls, self.width = list(controls), f"{round(100 * width)}px"
        for control in self.controls:  # echoing each move back to the browser delays the picture
            control._value_metadata = control._index_metadata = {"echo_update": False}
        self.picture = widgets.Image(format="url", layout={"width": self.width})
        self.picture.add_class("nn-picture")
        self.readout = widgets.HTML().add_class("nn-readout")
        self.buttons: dict[str, widgets.Button] = {}
        self.toolbar = widgets.HBox().add_class("nn-buttons")
        self.card = widgets.VBox(layout={"max_width": self.width}).add_class("nn-lab")
        self.extras: list[widgets.Widget] = []  # widgets outside the card, to be closed with it
        self._loop = session.running_loop()

    def add_button(self, name: str, label: str, action: Callable[[], object]) -> None:
        button = self.buttons[name] = widgets.Button(description=label).add_class(f"nn-{name}")
        button.on_click(lambda _button: session.run_on(self._loop, action))
        self.toolbar.children += (button,)

    def on_click(self, action: Callable[[float, float], object]) -> None:
        """Report each click on the picture, as shares of its width and its height."""
        from ipyevents import Event

        def clicked(event: dict[str, float]) -> None:
            across = event["relativeX"] / event["boundingRectWidth"]
            down = event["relativeY"] / event["boundingRectHeight"]
            session.run_on(self._loop, partial(action, across, down))

        listener = Event(source=self.picture, watched_events=["click"])
        listener.on_dom_event(clicked)
        self.picture.add_class("nn-clickable")
        self.extras.append(listener)

    def grid(self, parts: Sequence[widgets.Widget], columns: int) -> widgets.Widget:
        """Lay controls out in rows."""
        layout = {"grid_template_columns": f"repeat({columns}, minmax(0, 1fr))"}
        return widgets.GridBox(list(parts), layout=layout).add_class("nn-controls")

    def usual(self, columns: int | None) -> list[widgets.Widget]:
        """Return the usual arrangement, from top to bottom."""
        parts = [self.toolbar, *self.controls] if self.buttons else self.controls
        columns = columns or (2 if len(parts) in (1, 2, 4) else 3)
        return [self.grid(parts, columns), self.picture, self.readout]

    def arrange(self, rows: Sequence[widgets.Widget]) -> None:
        css = files("nnlib.labs").joinpath("lab.css").read_text(encoding="utf-8")
        self.card.children = (widgets.HTML(f"<style>{css}</style>").add_class("nn-style"), *rows)

    def show_picture(self, jpeg: bytes) -> None:
        """Send it as a data URL, which a browser shows sooner than the blob that bytes become."""
        self.picture.value = b"data:image/jpeg;base64," + b64encode(jpeg)

    def show_words(self, words: str) -> None:
        """Show text as text; only a `markupsafe.Markup` counts as HTML."""
        self.readout.value = str(escape(words))

    def show_error(self, error: Exception) -> None:
        text = _("This lab hit a problem. {kind}: {error}")
        text = text.format(kind=type(error).__name__, error=error)
        self.show_words(Markup('<span class="nn-error">{}</span>').format(text))

    def show_playing(self, playing: bool) -> None:
        if button := self.buttons.get("play"):
            button.description = _("Pause") if playing else _("Play")
            button.icon = "pause" if playing else "play"

    def close(self) -> None:
        parts = [self.card, self.toolbar, self.picture, self.readout, *self.controls, *self.extras]
        for widget in {inner for part in parts for inner in _within(part)}:
            widget.close()


def _within(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """Yield a widget and all that it holds. Layouts and styles are widgets too."""
    yield widget
    held = (getattr(widget, name, None) for name in ("layout", "style"))
    for part in (*getattr(widget, "children", ()), *held):
        if isinstance(part, widgets.Widget):
            yield from _within(part)
