"""The table lab's widgets: the tabs, a progress bar and a line of news."""

from importlib.resources import files
from typing import TYPE_CHECKING

import ipywidgets as widgets

from nnlib.labs.view import View
from nnlib.lessons.l15_your_own_data import words
from nnlib.lessons.l15_your_own_data.columns_page import ColumnsPage
from nnlib.lessons.l15_your_own_data.cutoff_page import CutoffPage
from nnlib.lessons.l15_your_own_data.file_page import FilePage
from nnlib.lessons.l15_your_own_data.parts import Text, show
from nnlib.lessons.l15_your_own_data.take_away_page import TakeAwayPage

if TYPE_CHECKING:
    from nnlib.lessons.l15_your_own_data.table import TableLab


class Interface:
    """Shows the open tab, and keeps it in step with the lab."""

    def __init__(self, lab: "TableLab", view: View) -> None:
        self.lab = lab
        self.file, self.columns, self.take_away = FilePage(lab), ColumnsPage(lab), TakeAwayPage(lab)
        tabs, *sliders, cutoff = view.controls
        self.cutoff = CutoffPage(lab, cutoff)
        self.settings = view.grid([view.toolbar, *sliders], 5)
        self.settings.layout.grid_template_columns = "205px 1fr 1fr 1.2fr 1.5fr"
        self.pages = {
            "file": widgets.VBox(self.file.parts),
            "columns": widgets.VBox(self.columns.parts),
            "train": widgets.VBox(
                [self.settings, self.cutoff.controls, view.picture, view.readout]
            ),
            "take away": widgets.VBox(self.take_away.parts),
        }
        self.bar = widgets.FloatProgress(max=1).add_class("nn-bar")
        self.status = Text("nn-status")
        for look in "nn-table", "mathjax_ignore", "tex2jax_ignore":
            view.card.add_class(look)
        css = files(__package__).joinpath("table.css").read_text(encoding="utf-8")
        self.rows = [
            widgets.HTML(f"<style>{css}</style>").add_class("nn-style"),
            tabs.add_class("nn-tabs"),
            self.bar,
            *(page.add_class("nn-page") for page in self.pages.values()),
            self.status,
        ]

    def show_busy(self, label: str) -> None:
        self._mark("nn-busy", label)
        self.status.say(label)

    def follow(self) -> None:
        lab, tab = self.lab, self.lab.controls["tab"].value
        for name, page in self.pages.items():
            show(page, name == ("train" if tab in ("cut-off", "verdict") else tab))
        show(self.settings, tab == "train")
        show(self.cutoff.controls, tab == "cut-off" and lab.project.two_classes)
        self._mark("nn-two-classes", lab.project.two_classes)
        self._mark("nn-judging", tab == "verdict")
        self.bar.value = lab.run.progress if lab.run else 0
        self.status.say(words.warning(lab.project.problem) or lab.project.news)
        if tab == "file":
            self.file.follow()
        elif tab == "columns":
            self.columns.follow()
        elif tab == "cut-off":
            self.cutoff.follow()
        elif tab == "take away":
            self.take_away.follow()

    def _mark(self, look: str, on: object) -> None:
        card = self.lab.view.card
        (card.add_class if on else card.remove_class)(look)
