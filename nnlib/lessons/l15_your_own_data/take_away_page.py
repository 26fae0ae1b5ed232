"""Step 5: predictions for a second file, and the code that repeats the analysis."""

from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from nnlib._base.language import _
from nnlib.lessons.l15_your_own_data import words
from nnlib.lessons.l15_your_own_data.chooser import Chooser
from nnlib.lessons.l15_your_own_data.parts import Text, button, row, show

if TYPE_CHECKING:
    from nnlib.lessons.l15_your_own_data.table import TableLab


class TakeAwayPage:
    def __init__(self, lab: "TableLab") -> None:
        self.lab, self.project = lab, lab.project
        self.chooser = Chooser(lab, lab.project.load_new_rows, new_rows=True)
        self.save = button(_("Save predictions"), self._save_predictions)
        self.save_code = button(_("Save the code"), self._save_code)
        self.chooser.row.children += (self.save,)
        self.preview, self.code = Text("nn-sheet"), Text("nn-scroll").add_class("nn-code")
        bold = Markup("<b>{}</b> {}").format
        new = bold(_("New rows."), _("Open a file with the same columns. It needs no target."))
        again = bold(_("The code."), _("It repeats the analysis, and gives the same scores."))
        self.parts = [
            Text("nn-line", new),
            self.chooser.row,
            self.chooser.asking,
            self.preview,
            row(Text("nn-grow", again), self.save_code),
            self.code,
        ]

    def follow(self) -> None:
        run, rows = self.lab.run, self.project.new_rows
        judged = bool(run and run.verdict)
        self.chooser.follow()
        self.save.disabled, self.save_code.disabled = not judged or rows is None, not judged
        show(self.preview, judged and rows is not None)
        waiting = _("Waiting for the training to finish.") if run else self.project.obstacle
        self.code.say(Markup("<pre>{}</pre>").format(self.lab.listing() if judged else waiting))
        if judged and rows is not None:
            try:
                first = run.study.predict(run.net, rows.head(3))
            except ValueError as error:  # the roles have changed since the file was opened
                self.preview.say(words.warning(str(error)))
            else:
                added = first.columns[rows.shape[1] :]
                self.preview.say(words.preview(first[[*added, *rows.columns]], 3))

    def _save_predictions(self) -> None:
        self.lab.work(_("Saving…"), partial(self.project.save_predictions, self.lab.run.net))

    def _save_code(self) -> None:
        self.lab.work(_("Saving…"), partial(self.project.save_code, self.lab.listing()))
