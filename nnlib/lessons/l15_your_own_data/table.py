"""Lesson 15: from a table of one's own to a judged model."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from math import inf
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from matplotlib.axes import Axes

from nnlib._base.language import _
from nnlib.labs import Lab, Player, Readout, log_slider, notches, session, slider
from nnlib.labs.view import View
from nnlib.lessons.l15_your_own_data import picture, words
from nnlib.lessons.l15_your_own_data.exports import Exports
from nnlib.lessons.l15_your_own_data.interface import Interface
from nnlib.lessons.l15_your_own_data.project import Project
from nnlib.lessons.l15_your_own_data.run import Run
from nnlib.lessons.l15_your_own_data.tested import Tested
from nnlib.network import Network
from nnlib.tables.model import Cutoff, Model, tell
from nnlib.tables.study.roles import Role
from nnlib.tables.study.saving import save_csv
from nnlib.tables.study.study import Recipe
from nnlib.tables.study.verdict import Verdict

MOST_PREVIEWED = 200_000  # numbers in x, for a table that is trained for the still picture


def table(source: Any = "cars", target: str | None = None, **reading: Any) -> "TableLab":
    """Open the table lab: `table()`, or `table("prices.xlsx", "price")`.

    source    the path of a CSV, TSV or xlsx file; a DataFrame;
              or "cars", "loans", "penguins" or "diamonds"
    target    the column to predict; the lab guesses one otherwise
    reading   arguments for `nn.data.read_table`

    The returned lab has `load`, `choose`, `assign`, `set`, `find`, `finish`, `verdict`, `net`,
    `model`, `predict`, `save_predictions`, `save_model` and `code`.
    """
    project = Project()
    project.attempt(lambda: project.load(source, target, **reading))
    return TableLab(project)


class TableLab(Lab):
    """Made by `nn.labs.table`. All that the mouse can do, these methods can do too."""

    player: Player

    def __init__(self, project: Project) -> None:
        self.project = project
        self._worker = ThreadPoolExecutor(1)  # one job at a time, in the order asked
        self._jobs: list[str] = []
        self._judged: Run | None = None  # the last run whose verdict was asked for
        self._scored: set[Cutoff] = set()  # the cut-offs that the run's test rows have scored
        self._question = project.question
        usual = Recipe()
        steps = {
            _("1 File"): "file",
            _("2 Columns"): "columns",
            _("3 Train"): "train",
            _("Cut-off"): "cut-off",  # hidden unless there are two classes
            _("4 Verdict"): "verdict",
            _("5 Take away"): "take away",
        }
        super().__init__(
            self._draw_run,
            panels=2,
            size=(8.1, 3.2),
            player=Player(self._start, lambda run: bool(run and run.advance()), pace=60),
            arrange=self._arrange,
            tab=widgets.ToggleButtons(options=list(steps.items())),
            units=notches(_("units"), [1, 2, 4, 8, 16, 32, 64, 128], usual.units),
            layers=notches(_("layers"), [1, 2, 3], usual.layers),
            rate=log_slider(_("rate η"), 0.0001, 1, usual.rate),
            momentum=notches(_("momentum μ"), [0.0, 0.5, 0.8, 0.9, 0.95, 0.99], usual.momentum),
            cutoff=slider(_("cut-off"), 0.0, 1.0, 0.5, step=0.01),
        )

    def load(self, source: Any, target: str | None = None, **reading: Any) -> "TableLab":
        """Open another table. The arguments are those of `nn.labs.table`."""
        return self._now(lambda: self.project.load(source, target, **reading))

    def choose(self, target: str | None = None, **choices: Any) -> "TableLab":
        """Change the target, or the `task`, `time`, `seed` or `codes` of `nn.data.propose`."""
        return self._now(lambda: self.project.choose(target, **choices))

    def assign(self, column: str, role: Role) -> "TableLab":
        """Give a column a role, or a list of its levels from lowest to highest."""
        return self._now(lambda: self.project.assign(column, role))

    def find(self, name: Hashable) -> "TableLab":
        """Of two classes, name the one that the cut-off, the precision and the recall are for."""
        return self._now(lambda: self.project.find(name))

    def finish(self) -> "TableLab":
        """Train to the end, without waiting for the pictures."""
        self.project.ready()
        self.step(inf)
        return self

    @property
    def net(self) -> Network:
        """A copy of the trained network. Its inputs come from `lab.project.study.prepare`."""
        return self.finish().run.net.copy()

    @property
    def verdict(self) -> Verdict:
        """The scores on the test rows, once training has finished."""
        return self._judge(self.finish().run)

    @property
    def model(self) -> Model:
        """The trained network, with its reading, its preprocessing, its cut-off and its verdict."""
        self._judge(self.finish().run)
        return self.exports().model()

    def predict(self, source: Any, **reading: Any) -> pd.DataFrame:
        """Return the rows of another file or table, with their predictions."""
        self._now(lambda: self.project.load_new_rows(source, **reading))
        tell(self.project.new_rows().notes)
        return self.finish().exports().predictions()

    def save_predictions(self, path: str | Path | None = None) -> Path:
        """Save the last predictions for Excel, under a name that is not yet taken."""
        exports = self.finish().exports()
        return save_csv(exports.predictions(), path or exports.predictions_name)

    def save_model(self, path: str | Path | None = None) -> Path:
        """Save the model for `nn.data.load_model`, under a name that is not yet taken."""
        return self.model.save(path or self.exports().model_name)

    def code(self) -> str:
        """Return plain nnlib code that repeats the analysis. Uploads are saved for it to read."""
        self._judge(self.finish().run)
        self.exports().keep_uploads()
        return self.exports().code()

    def exports(self) -> Exports:
        project = self.project
        assert project.source
        two = project.two_classes
        cutoff = {"find": project.sought, "cutoff": self.values["cutoff"]} if two else {}
        return Exports(project, self.run, project.source, cutoff)

    def work(self, label: str, action: Callable[[], object]) -> None:
        """Change the project in the background, under a progress bar, then show the result."""
        project, loop = self.project, self.loop
        self.pause()
        self._jobs.append(label)
        self.interface.show_busy(label)
        job = self._worker.submit(project.attempt, action)
        if loop:
            job.add_done_callback(lambda job: session.run_on(loop, lambda: self._worked(job)))
        else:
            self._worked(job)

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
        super().close()

    # The hooks of a Lab

    def follow(self, moved: frozenset[str]) -> None:
        if "tab" in moved and not self._jobs:
            self.project.news = self.project.problem = ""
        super().follow(moved)
        self._carry_on()

    def paint(self) -> None:
        if not self._jobs:  # a job may be changing the project
            self.interface.follow()
            if self._shows_verdict and (rule := self._rule(self.run)):
                if self._scored and rule not in self._scored:
                    self.project.count_look()
                self._scored.add(rule)
        super().paint()

    def run_ended(self) -> None:
        self._carry_on()

    def scene(self) -> object:
        if self._shows_verdict or self._shows_cutoff:
            return self.run, self.values["tab"], self.project.two_classes and self.project.sought
        return self.run and self.run.study

    def preview(self) -> int:
        study = self.project.study
        return 10_000 if study and study.x.size <= MOST_PREVIEWED else 0

    def captions(self, words: str) -> tuple[list[str], str]:
        return [], repr(self.run.verdict) if self._shows_verdict else words

    def _now(self, action: Callable[[], object]) -> "TableLab":
        """Change the project from code: at once, and with any error raised."""
        project = self.project
        project.news = project.problem = ""
        try:
            self._worker.submit(action).result()
        finally:
            self._show_project()
        return self

    def _worked(self, job: Future[None]) -> None:
        error = None if job.cancelled() else job.exception()
        if self.closed:
            return
        if error:
            text = _("This lab hit a problem. {kind}: {error}")
            self.project.problem = text.format(kind=type(error).__name__, error=error)
        self._jobs.pop(0)
        if not self._jobs:
            self._show_project()

    def _show_project(self) -> None:
        self.interface.show_busy("")
        if (self.run and self.run.study) is not self.project.study:
            self.reset()
        else:
            self.refresh()
        if self._question != self.project.question:  # the cut-off was for another target
            self._question = self.project.question
            self.set(cutoff=0.5)
        self._carry_on()

    def _carry_on(self) -> None:
        """Do what the open tab needs: train, and then judge."""
        run, tab = self.run, self.values["tab"]
        if run is None or self._jobs or self.error or tab in ("file", "columns"):
            return
        if not self.player.finished:
            if self.loop:
                self.play()
        elif tab in ("verdict", "take away") and self._judged is not run and not run.verdict:
            self._judged = run
            self.work(_("Fitting the baselines…"), lambda: self._judge(run))

    def _judge(self, run: Run) -> Verdict:
        if run.verdict is None:
            run.verdict = Verdict(run.study, run.trainer)
            self._scored = set()
            self.project.count_look()
        return run.verdict

    def _start(self, units: int, layers: int, rate: float, momentum: float) -> Run | None:
        study = self.project.study
        return Run(study, Recipe(units, layers, rate, momentum)) if study else None

    def _arrange(self, view: View) -> list[widgets.Widget]:
        self.interface = Interface(self, view)
        return self.interface.rows

    @property
    def _shows_verdict(self) -> bool:
        return bool(self.run and self.run.verdict and self.values["tab"] == "verdict")

    @property
    def _shows_cutoff(self) -> bool:
        finished = self.run and self.player.finished
        return bool(finished and self._rule(self.run) and self.values["tab"] == "cut-off")

    def _rule(self, run: Run) -> Cutoff | None:
        classes = self.project.two_classes if run.study is self.project.study else []
        return (
            Cutoff(classes.index(self.project.sought), self.values["cutoff"]) if classes else None
        )

    def _draw_run(self, axes: list[Axes], run: Run | None) -> Readout | str:
        if run is None:
            for ax in axes:
                ax.set_axis_off()
            return words.warning(self.project.obstacle)
        rule = self._rule(run)
        if run.verdict and self._shows_verdict:
            tested = rule and Tested.at(rule, run)
            picture.verdict(axes, run, run.verdict, tested)
            return words.verdict(run.verdict, self.project.looks, tested)
        if rule and self._shows_cutoff:
            return self.interface.cutoff.draw(axes, run, rule)
        picture.training(axes, run)
        return words.progress(run)
