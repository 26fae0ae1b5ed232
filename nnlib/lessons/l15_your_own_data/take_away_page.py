"""Step 5: the model, its predictions for a second file, and the code that repeats it all."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from nnlib._base.language import _
from nnlib.lessons.l15_your_own_data import words
from nnlib.lessons.l15_your_own_data.chooser import Chooser
from nnlib.lessons.l15_your_own_data.exports import Exports
from nnlib.lessons.l15_your_own_data.parts import Text, button, row, show

if TYPE_CHECKING:
    from nnlib.lessons.l15_your_own_data.table import TableLab

ROWS = 3


class TakeAwayPage:
    def __init__(self, lab: "TableLab") -> None:
        self.lab, self.project = lab, lab.project
        self.chooser = Chooser(lab, lab.project.load_new_rows, "new rows")
        self.save_model = button(_("Save model"), partial(self._save, "save_model"))
        self.save = button(_("Save predictions"), partial(self._save, "save_predictions"))
        self.save_code = button(_("Save the code"), partial(self._save, "save_code"))
        self.preview, self.code = Text("nn-sheet"), Text("nn-scroll").add_class("nn-code")
        self.model, self.notes = Text("nn-grow"), Text("nn-notes")
        new = _bold(_("New rows."), _("Open a file with the same columns. It needs no target."))
        again = _bold(_("The code."), _("It repeats the analysis, and gives the same scores."))
        self.parts = [
            row(self.model, self.save_model),
            row(Text("nn-grow", new), self.save),
            *self.chooser.parts,
            self.notes,
            self.preview,
            row(Text("nn-grow", again), self.save_code),
            self.code,
        ]

    def follow(self) -> None:
        run, project = self.lab.run, self.project
        self.chooser.follow()
        about = _("One file, to predict from on another day.")
        if project.two_classes:
            text = _("It answers {name!r} where that has a probability over {cutoff:g}.")
            about = text.format(name=project.sought, cutoff=self.lab.values["cutoff"])
        self.model.say(_bold(_("The model."), about))
        preview, notes = Markup(), Markup()
        code = _("Waiting for the training to finish.") if run else project.obstacle
        if judged := bool(run and run.verdict):
            code = self.lab.exports().code()
            if project.new_source:
                preview, notes = self._first_rows(self.lab.exports())
        self.code.say(Markup("<pre>{}</pre>").format(code))
        for part, said in (self.preview, preview), (self.notes, notes):
            part.say(said)
            show(part, said)
        self.save.disabled = not preview
        self.save_model.disabled = self.save_code.disabled = not judged

    def _first_rows(self, exports: Exports) -> tuple[Markup, Markup]:
        try:
            rows = self.project.new_rows()
            top = replace(rows, table=rows.table[:ROWS], inputs=rows.inputs[:ROWS])
            first = exports.model().apply(top)
        except (ValueError, OSError) as error:  # the roles have changed since the file was opened
            return Markup(), words.warning(str(error))
        added = first.columns[rows.table.shape[1] :]
        first = first.round(dict.fromkeys(added[1:], 4))  # the probabilities
        return words.preview(first[[*added, *rows.table]], ROWS), words.doubts(rows.notes)

    def _save(self, method: str) -> None:
        if self.lab.run and self.lab.run.verdict:
            self.lab.work(_("Saving…"), getattr(self.lab.exports(), method))


def _bold(first: str, rest: str) -> Markup:
    return Markup("<b>{}</b> {}").format(first, rest)
