"""The PDF files of a class: all of them, or none."""

import io
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas
from tqdm import tqdm

from nnlib._base import files
from nnlib._base.language import _
from nnlib.exercises.worksheets import fonts
from nnlib.exercises.worksheets.problem import problem_for, tidy
from nnlib.exercises.worksheets.sheet import Sheet

MOST_STUDENTS = 2000
LONGEST_TITLE = 80

rl_config.useA85 = False  # spelling the pages out in ASCII is slow, and makes them larger


def write(
    students: Iterable[str | int],
    folder: str | Path = "worksheets",
    *,
    title: str = "",
    seed: str | int = "",
    separate: bool = False,
    exam: bool = False,
) -> list[Path]:
    """Write the sheets and then the key, and return their paths. No file is ever replaced.

    The sheets go in `sheets.pdf` or, if `separate`, in a file each in the folder `sheets`.
    An `exam` leaves off the seed and the call that opens the solution.
    """
    numbers, folder = _class([students] if isinstance(students, str) else students), Path(folder)
    title, seed = tidy(title, _("title"), LONGEST_TITLE), tidy(seed, _("seed"))
    _check_fonts(title, fonts.BOLD)
    for text in (seed, *numbers):
        _check_fonts(text, fonts.PLAIN, fonts.CODE)
    if exam and not seed:
        raise ValueError(
            _(
                "An exam needs a seed that the students cannot guess, or the stepper will solve "
                "it for them. Add one with --seed."
            )
        )

    sheet, key = Sheet(title, exam=exam), Sheet(title, key=True)
    owners = {folder / "sheets.pdf": numbers}
    if separate:
        owners = {folder / "sheets" / file_name(number): [number] for number in numbers}
    owners[folder / "key.pdf"] = numbers
    for path in owners:
        if path.exists() or path.is_symlink():
            message = _("{path} already exists. Move it away, or name another folder with --out.")
            raise FileExistsError(message.format(path=path))

    problems = {number: problem_for(number, seed) for number in numbers}
    # Apart from digits and the student's number, every sheet has the words of the first.
    sample = [*sheet.pages(problems[numbers[0]]), *key.pages(problems[numbers[0]])]
    wording = [text.words for page in sample for text in page.texts]
    korean = fonts.korean_for("".join(wording + numbers))
    documents = {path: io.BytesIO() for path in owners}
    with tqdm(total=2 * len(numbers), delay=2, leave=False, disable=None) as bar:
        for path, document in documents.items():
            layout = key if path == folder / "key.pdf" else sheet
            canvas = _canvas(document, layout.title)
            for number in owners[path]:
                for page in layout.pages(problems[number]):
                    page.print(canvas, korean)
                bar.update()
            canvas.save()
    return _save(documents, folder)


def _save(documents: dict[Path, io.BytesIO], folder: Path) -> list[Path]:
    made: list[Path] = []
    try:
        for path, document in documents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            files.create(path, document.getvalue())
            made.append(path)
    except BaseException as error:
        for path in made:
            with suppress(OSError):
                path.unlink()
        if isinstance(error, OSError):
            message = _("Cannot write in {folder} ({reason}). Name another folder with --out.")
            raise OSError(message.format(folder=folder, reason=error.strerror)) from error
        raise
    return made


def file_name(student: str) -> str:
    """Name a student's file safely on any system: punctuation is written as in a web address."""
    safe = re.sub(r"[^\w\-\x80-\U0010ffff]", lambda mark: f"%{ord(mark[0]):02X}", student)
    return f"sheet-{safe}.pdf"


def _canvas(file: BinaryIO, title: str) -> Canvas:
    """Start a document. Being `invariant`, it has the same bytes whenever it is written."""
    canvas = Canvas(
        file,
        A4,
        bottomup=False,
        invariant=True,
        initialFontName=fonts.PLAIN,  # type: ignore[arg-type]  # the default is not embedded
    )
    canvas.setTitle(title)
    canvas.setCreator("nnlib")
    return canvas


def _class(students: Iterable[str | int]) -> list[str]:
    numbers = [tidy(student, _("student number")) for student in students]
    if not numbers:
        raise ValueError(_("There are no student numbers. Give at least one."))
    if len(numbers) > MOST_STUDENTS:
        raise ValueError(
            _(
                "There are {count} student numbers, but one run takes {most} at most. Split the "
                "list: a student's problem does not depend on the rest of it."
            ).format(count=len(numbers), most=MOST_STUDENTS)
        )
    times = Counter(number.casefold() for number in numbers)
    if repeated := list(dict.fromkeys(each for each in numbers if times[each.casefold()] > 1)):
        listed = [*repeated[:10], "…"] if len(repeated) > 10 else repeated
        raise ValueError(
            _(
                "These student numbers appear more than once: {repeated}. List each student "
                "once, or choose the right column with --column."
            ).format(repeated=", ".join(listed))
        )
    return numbers


def _check_fonts(text: str, *faces: str) -> None:
    for face in faces:
        if lacking := fonts.missing(text, face):
            message = _("The fonts cannot print {lacking!r} in {text!r}. Write it another way.")
            raise ValueError(message.format(lacking=lacking, text=text))
