"""The playground's widgets: a toolbar, tabs of controls, the weight editor and the code."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from markupsafe import Markup

from nnlib._base.language import _
from nnlib.labs import session
from nnlib.labs.controls import field
from nnlib.labs.view import View
from nnlib.lessons.l14_playground.layout import Weight
from nnlib.lessons.l14_playground.options import MOST_UNITS
from nnlib.plots.notation import symbol

if TYPE_CHECKING:
    from nnlib.lessons.l14_playground.playground import Playground

LARGEST_WEIGHT = 1e6

TABS = {
    "data": ("data", "classes", "noise", "training_share", "data_seed"),
    "network": ("activation", "init", "seed"),
    "error": ("loss", "l1", "l2"),
    "training": ("learning_rate", "momentum", "optimizer", "batch_size"),
    "weights": ("weights",),
    "code": ("code",),
}


class Gauge:
    """A widget that shows a number of the run, and through which a person can also set it."""

    def __init__(self, widget: widgets.Widget, act: Callable[[Any], object]) -> None:
        self.widget, self._act, self._loop = widget, act, session.running_loop()
        self._shown = widget.value
        self._wanted: list[Any] = []
        widget.observe(self._moved, "value")

    def show(self, value: float, top: int | None = None) -> None:
        """Show a value, and let a slider end at `top`."""
        if self._wanted:  # or we would pull the handle from under the mouse
            return
        # In separate messages: a browser that gets both at once sends the old value back.
        if top is not None:
            self.widget.max = max(top, self.widget.max)
        self._shown = self.widget.value = value
        if top is not None:
            self.widget.max = top

    def _moved(self, change: Any) -> None:
        if change.new != self._shown:
            self._shown = change.new
            self._wanted.append(change.new)
            session.run_on(self._loop, self._catch_up)

    def _catch_up(self) -> None:
        wanted, self._wanted = self._wanted, []
        if wanted and self.widget.comm:  # of a queue of moves, only the last matters
            self._act(wanted[-1])


class Interface:
    """Lays out the controls that are `shown`, and keeps them in step with the lab."""

    def __init__(self, lab: "Playground", view: View, shown: Collection[str]) -> None:
        self.lab, self.view = lab, view
        self.epoch = Gauge(widgets.IntSlider(description=_("epoch"), max=1), lab.rewind)
        self.pin = self._button(_("Pin"), lambda: lab.unpin() if lab.pinned else lab.pin())
        self.pin.tooltip = _("Keep this run, and start again from the same weights")
        self.fields = [
            Gauge(field("", 0, 0.1, LARGEST_WEIGHT), partial(self._edit, i))
            for i in range(MOST_UNITS + 1)
        ]
        self.hint = widgets.Label(_("Click a link or a unit to see and change its weights."))
        self.code = widgets.HTML().add_class("nn-code")
        parts: dict[str, list[widgets.Widget]] = {
            **{name: [control] for name, control in lab.controls.items()},
            "data_seed": [self._button(_("New data"), partial(self._next, "data_seed"))],
            "seed": [self._button(_("New weights"), partial(self._next, "seed"))],
            "play": [view.buttons["play"], view.buttons["step"]],
            "rewind": [self.epoch.widget.add_class("nn-epoch")],
            "pin": [self.pin],
            "weights": [self.hint, *(gauge.widget for gauge in self.fields)],
            "code": [widgets.Label(_("This code repeats the run. Click it, then copy it."))],
        }
        view.extras += [self.code, *(widget for group in parts.values() for widget in group)]

        def chosen(*names: str) -> list[widgets.Widget]:
            return [widget for name in names if name in shown for widget in parts[name]]

        self.pages = {
            tab: _row(chosen(*names), "nn-controls", "nn-page", f"nn-page-{tab}")
            for tab, names in TABS.items()
            if chosen(*names)
        }
        self.tabs = _tabs(self.pages)
        self.tabs.observe(lambda _change: session.run_on(lab.loop, self._turn_page), "value")
        view.toolbar.children = chosen("play") + [view.buttons["reset"]] + chosen("pin")
        css = files(__package__).joinpath("playground.css").read_text(encoding="utf-8")
        self.rows = [
            widgets.HTML(f"<style>{css}</style>").add_class("nn-style"),
            _row([view.toolbar, *chosen("rewind", "speed")], "nn-controls", "nn-top"),
            _row([self.tabs, *chosen("test_points", "hard")], "nn-tab-bar"),
            *self.pages.values(),
            _row([view.picture, self.code], "nn-stage"),
            view.readout,
        ]
        view.card.add_class("nn-playground")

    def open(self, tab: str) -> None:
        if tab in self.pages:
            self.tabs.value = tab

    def follow(self) -> None:
        """Show the state of the run in the widgets."""
        lab, run, tab = self.lab, self.lab.run, self.tabs.value
        self.epoch.show(run.epoch, max(run.end, 1))
        self.pin.description = _("Unpin") if lab.pinned else _("Pin")
        for name in ("classes", "loss"):
            _display(lab.controls[name], not run.design.quantity)
        for name, page in self.pages.items():
            _display(page, name == tab)
        _display(self.code, tab == "code")
        if tab == "code":
            self.code.value = str(Markup("<pre>{}</pre>").format(lab.code()))
        if tab == "weights":
            self._show_weights(lab.chosen)

    def _show_weights(self, chosen: Weight | None) -> None:
        run = self.lab.run
        _display(self.hint, not chosen)
        count = run.design.sizes[chosen.layer - 2] + 1 if chosen else 0
        for i, gauge in enumerate(self.fields):
            _display(gauge.widget, i < count)
            if chosen and i < count:
                layer, j = chosen.layer, chosen.j
                name = symbol("w", j, i, layer=layer) if i else symbol("b", j, layer=layer)
                value = round(run.weight(Weight(layer, j, i)), 3)
                gauge.show(max(-LARGEST_WEIGHT, min(value, LARGEST_WEIGHT)))
                gauge.widget.description = name
                (gauge.widget.add_class if i == chosen.i else gauge.widget.remove_class)("nn-lit")

    def _edit(self, i: int, value: float) -> None:
        if chosen := self.lab.chosen:
            if chosen.i:
                self.lab.chosen = chosen._replace(i=i or chosen.i)
            self.lab.edit(chosen.layer, chosen.j, i, value)

    def _turn_page(self) -> None:
        if not self.lab.closed:
            self.follow()

    def _next(self, seed: str) -> None:
        self.lab.set(**{seed: self.lab.controls[seed].value + 1})

    def _button(self, label: str, action: Callable[[], object]) -> widgets.Widget:
        button = widgets.Button(description=label)
        button.on_click(lambda _button: session.run_on(self.lab.loop, action))
        return button


def _tabs(pages: Mapping[str, widgets.Widget]) -> widgets.Widget:
    titles = [_("Data"), _("Network"), _("Error"), _("Training"), _("Weights"), _("Code")]
    tabs = [(title, tab) for title, tab in zip(titles, TABS, strict=True) if tab in pages]
    first = next((tab for tab in ("training", *pages) if tab in pages and tab != "code"), None)
    return widgets.ToggleButtons(options=tabs, value=first)


def _row(parts: list[widgets.Widget], *classes: str) -> widgets.Widget:
    row = widgets.HBox(parts)
    for name in classes:
        row.add_class(name)
    return row


def _display(widget: widgets.Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"
