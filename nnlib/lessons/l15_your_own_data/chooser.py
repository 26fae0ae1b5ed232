"""Choosing a file, by upload or by path, and answering the reader's questions about it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from ipyevents import Event

from nnlib._base.language import _
from nnlib.labs import session
from nnlib.lessons.l15_your_own_data import options
from nnlib.lessons.l15_your_own_data.parts import Menu, Text, button, row, show
from nnlib.lessons.l15_your_own_data.project import Attempt

if TYPE_CHECKING:
    from nnlib.lessons.l15_your_own_data.table import TableLab

UPLOAD_MEGABYTES = 10  # the most that Jupyter's websocket carries in one message


class Chooser:
    def __init__(self, lab: "TableLab", load: Callable[[Any], object], purpose: str) -> None:
        self.lab, self._load, self._purpose = lab, load, purpose
        self._attempt: Attempt | None = None
        self._loop = session.running_loop()
        self.uploads = row(self._new_upload(), look="nn-uploads")
        self.path = widgets.Text(placeholder=_("or type a file's name or path"))
        self.path.on_msg(partial(self._entered, self.open_path))
        self.row = row(self.uploads, self.path, button(_("Open"), self.open_path))
        self.question = Text("nn-grow")
        self.answers = Menu("", self._answered)
        self.asking = row(self.question, self.answers.widget).add_class("nn-question")
        self.options = widgets.Text(placeholder=_("none; for example footer_rows=0"))
        self.options.on_msg(partial(self._entered, self.read_again))
        label = Text("nn-line", _("Options for reading"))
        self.rereading = row(label, self.options, button(_("Read again"), self.read_again))
        self.parts = [self.row, self.rereading, self.asking]
        listener = Event(source=self.uploads, watched_events=["click"])
        listener.on_dom_event(lambda _event: session.run_on(self._loop, self._clicked))
        lab.view.extras.append(listener)

    def open(self, given: Any) -> None:
        self.lab.work(_("Reading the file…"), partial(self._load, given))

    def open_path(self) -> None:
        if name := self.path.value.strip().strip('"'):  # Windows copies a path in quotes
            self.open(name)

    def read_again(self) -> None:
        if attempt := self._attempt:
            typed = self.options.value
            self.lab.work(_("Reading the file…"), lambda: attempt.again(options.parse(typed)))

    def follow(self) -> None:
        attempt = self.lab.project.attempts.get(self._purpose)
        if attempt and attempt is not self._attempt:
            self.options.value = options.written(attempt.source.options)
        self._attempt, doubt = attempt, attempt and attempt.doubt
        show(self.rereading, attempt and attempt.source.is_file)
        show(self.asking, doubt)
        if doubt:
            self.question.say(doubt.question)
            choices = [(label, (value,)) for value, label in doubt.choices.items()]
            self.answers.show([(_("Choose…"), ()), *choices], ())

    def _answered(self, answer: tuple[Any, ...]) -> None:
        attempt = self._attempt
        if answer and attempt and attempt.doubt:
            settled = attempt.source.options | {attempt.doubt.argument: answer[0]}
            self.lab.work(_("Reading the file…"), partial(attempt.again, settled))

    def _entered(self, act: Callable[[], None], _box: Any, message: Any, _buffers: Any) -> None:
        if message.get("event") == "submit":
            session.run_on(self._loop, act)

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
