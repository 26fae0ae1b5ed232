"""Step 1: a file, its first rows, and how it was read."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from nnlib._base.language import _
from nnlib.lessons.l15_your_own_data import words
from nnlib.lessons.l15_your_own_data.chooser import Chooser
from nnlib.lessons.l15_your_own_data.parts import Menu, Text, show
from nnlib.tables.study.origin import EXAMPLES, Source

if TYPE_CHECKING:
    from nnlib.lessons.l15_your_own_data.table import TableLab


class FilePage:
    def __init__(self, lab: "TableLab") -> None:
        self.project = lab.project
        self.chooser = Chooser(lab, lab.project.load, "table")
        self.examples = Menu("", lambda name: self.chooser.open(Source(name)) if name else None)
        self.chooser.row.children += (self.examples.widget,)
        self.title, self.preview = Text("nn-line"), Text("nn-sheet")
        self.reading = Text("nn-scroll")
        self.parts = [*self.chooser.parts, self.title, self.preview, self.reading]

    def follow(self) -> None:
        source, table = self.project.source, self.project.table
        self.chooser.follow()
        example = source.name if source and source.content is None else ""
        self.examples.show(
            [(_("or an example…"), ""), *zip(EXAMPLES, EXAMPLES, strict=True)], example
        )
        show(self.preview, source)
        if source is None:
            return
        size = _("{rows:,} rows, {columns:,} columns").format(
            rows=len(table), columns=table.shape[1]
        )
        self.title.say(Markup("<b>{}</b>: {}").format(source.name, size))
        self.preview.say(words.preview(table, 7))
        hint = _("This table comes with the course. Try it, or open a CSV or Excel file above.")
        self.reading.say(words.lines(*table.attrs.get("reading", [hint] if example else [])))
