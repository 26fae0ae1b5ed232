"""Choosing a file, by upload or by path, and answering the reader's questions about it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from ipyevents import Event

from nnlib._base.language import _
from nnlib.labs import session
from nnlib.lessons.l15_your_own_data.parts import Menu, Text, button, row, show

if TYPE_CHECKING:
    from nnlib.lessons.l15_your_own_data.table import TableLab

UPLOAD_MEGABYTES = 10  # the most that Jupyter's websocket carries in one message


class Chooser:
    def __init__(self, lab: "TableLab", load: Callable[[Any], object], new_rows: bool) -> None:
        self.lab, self._load, self._new_rows = lab, load, new_rows
        self._loop = session.running_loop()
        self.uploads = row(self._new_upload(), look="nn-uploads")
        self.path = widgets.Text(placeholder=_("or type a file's name or path"))
        self.path.on_msg(self._entered)
        self.row = row(self.uploads, self.path, button(_("Open"), self.open_path))
        self.question = Text("nn-grow")
        self.answers = Menu("", self._answered)
        self.asking = row(self.question, self.answers.widget).add_class("nn-question")
        listener = Event(source=self.uploads, watched_events=["click"])
        listener.on_dom_event(lambda _event: session.run_on(self._loop, self._clicked))
        lab.view.extras.append(listener)

    def open(self, given: Any) -> None:
        self.lab.work(_("Reading the file…"), partial(self._load, given))

    def open_path(self) -> None:
        if name := self.path.value.strip().strip('"'):  # Windows copies a path in quotes
            self.open(name)

    def follow(self) -> None:
        question = self.lab.project.question
        asked = question is not None and question.new_rows == self._new_rows
        show(self.asking, asked)
        if question and asked:
            self.question.say(question.doubt.question)
            choices = [(label, (value,)) for value, label in question.doubt.choices.items()]
            self.answers.show([(_("Choose…"), ()), *choices], ())

    def _answered(self, answer: tuple[Any, ...]) -> None:
        project = self.lab.project
        if answer and project.question:
            action = partial(project.answer, project.question, *answer)
            self.lab.work(_("Reading the file…"), action)

    def _entered(self, _widget: widgets.Widget, message: dict[str, Any], _buffers: Any) -> None:
        if message.get("event") == "submit":
            session.run_on(self._loop, self.open_path)

    def _new_upload(self) -> widgets.Widget:
        label = _("Upload (up to {most} MB)").format(most=UPLOAD_MEGABYTES)
        upload = widgets.FileUpload(description=label, tooltip=label, accept=".csv,.tsv,.txt,.xlsx")
        upload.observe(self._uploaded, "value")
        return upload

    def _uploaded(self, change: Any) -> None:
        if change.new:
            session.run_on(self._loop, partial(self.open, change.new[0]))

    def _clicked(self) -> None:
        """A larger upload never reaches Python, and jams its button. So warn, and make another."""
        *spent, pressed = self.uploads.children
        show(pressed, False)
        self.uploads.children = (pressed, self._new_upload())
        for upload in spent:
            upload.value = ()
        self.lab.view.extras += spent
        text = _(
            "Waiting for a file. One over {most} MB will never arrive: drag it into Jupyter's "
            "file browser instead, and type its name here."
        )
        self.lab.interface.status.say(text.format(most=UPLOAD_MEGABYTES))
