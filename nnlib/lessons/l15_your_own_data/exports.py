"""What a finished run gives the student to keep: a model, predictions and code.

The `save_` methods serve the buttons. Pressing one twice writes one file, since nothing changed.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from nnlib._base import files
from nnlib._base.language import _
from nnlib.data.columns import listed
from nnlib.lessons.l15_your_own_data.options import written
from nnlib.lessons.l15_your_own_data.project import Project
from nnlib.lessons.l15_your_own_data.run import Run
from nnlib.tables.model import Model
from nnlib.tables.study.origin import Source
from nnlib.tables.study.saving import csv_bytes
from nnlib.tables.study.script import script


@dataclass
class Exports:
    project: Project
    run: Run
    source: Source
    cutoff: dict[str, object]  # for two classes, the arguments of `Model` that set it

    def model(self) -> Model:
        study, verdict = self.run.study, self.run.verdict
        text = _("It learned from {rows:,} rows of {name}.")
        history = [text.format(rows=len(study.x), name=Path(self.source.name).name)]
        history += repr(verdict).splitlines() if verdict else []
        if verdict and self.cutoff.get("cutoff", 0.5) != 0.5:
            history.append(_("The three models' scores are for a cut-off of 0.5."))
        parts = self.run.net.copy(), study.prepare, self.project.table
        return Model(*parts, history=history, **self.cutoff)  # type: ignore[arg-type]

    def predictions(self) -> pd.DataFrame:
        return self.model().apply(self.project.new_rows())

    def code(self, guard: str = "") -> str:
        """Return the code of a judged run, and write no file."""
        run, new = self.run, self.project.new_source
        assert run.verdict
        how = _("Run this in a notebook of the course: in a cell, or from a file with {command}")
        lines = [
            "# " + how.format(command=self._command("analysis.py")),
            guard + script(self.source.code(), run.verdict, run.recipe),
            f"model = nn.data.Model({', '.join(['net, prepare, table', *self._settings()])})",
        ]
        if new and new.is_file:
            lines += [
                f"predictions = model.predict({new.arguments()})",
                f"print(nn.data.save_csv(predictions, {self.predictions_name.name!r}))",
            ]
        else:
            lines += ["# nn.data.save_csv(model.predict('new.csv'), 'new_predictions.csv')"]
        return "\n".join(lines) + "\n"

    def keep_uploads(self) -> list[Path]:
        """Save a copy of each upload, for the code to read."""
        sources = filter(None, [self.source, self.project.new_source])
        return [path for source in sources if (path := source.keep())]

    @property
    def model_name(self) -> Path:
        return Path(f"{self.source.stem}_model.npz")

    @property
    def predictions_name(self) -> Path:
        return Path(f"{(self.project.new_source or self.source).stem}_predictions.csv")

    def save_model(self) -> None:
        saved = files.save_once(self.model().to_bytes(), self.model_name)
        text = _("Saved. Use it with nn.data.load_model({name!r}).predict('new.csv').")
        self.project.news = text.format(name=saved.name)

    def save_predictions(self) -> None:
        rows = self.predictions()
        saved = files.save_once(csv_bytes(rows), self.predictions_name)
        text = _("Saved {count:,} predictions as {name}.")
        self.project.news = text.format(count=len(rows), name=saved)

    def save_code(self) -> None:
        copies = self.keep_uploads()
        saved = files.save_once(self.code(self._guard()).encode(), Path("analysis.py"))
        text = _("Saved beside the notebook: {names}. To run it, type this in a cell: {command}")
        self.project.news = text.format(
            names=listed([saved, *copies]), command=self._command(saved.name)
        )

    def _settings(self) -> list[str]:
        """The class is named by its place, since not every value can be written as code."""
        if not self.cutoff:
            return []
        label = self.run.study.prepare.classes.index(self.cutoff["find"])
        return [f"find=prepare.classes[{label}]", written({"cutoff": self.cutoff["cutoff"]})]

    def _command(self, name: str) -> str:
        shares = "-i " if isinstance(self.source.content, pd.DataFrame) else ""  # it needs `table`
        return f'%run {shares}"{name}"'

    def _guard(self) -> str:
        """The course has a Python of its own, which is not the one that a terminal starts."""
        advice = [
            _("This Python has no nnlib. In a notebook of the course, type:"),
            "    " + self._command("{0}"),
            _("Or in a terminal:"),
            '    "{1}" "{0}"',
        ]
        lines = [
            "try:",
            "    import nnlib",
            "except ModuleNotFoundError:",
            f"    advice = {chr(10).join(advice)!r}",
            f"    raise SystemExit(advice.format(__file__, {sys.executable!r}))",
        ]
        return "\n".join(lines) + "\n\n"
