"""Keeping a language's gettext catalogue in step with the library and the lessons."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

import nbformat
from babel.messages import Catalog, mofile, pofile

from nnlib._base.language import LOCALE, _
from nnlib.course import code_text

PACKAGE = LOCALE.parent


def po_file(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / "nnlib.po"


def template(lessons: list[Path]) -> Catalog:
    """Collect every message of the library, and the comments and strings of the lessons' code."""
    found = Catalog()
    for file in sorted(PACKAGE.rglob("*.py")):
        place = file.relative_to(PACKAGE.parent).as_posix()
        for message in _messages(ast.parse(file.read_bytes())):
            found.add(message, locations=[(place, 0)])
    for lesson in lessons:
        for cell in nbformat.read(lesson, 4).cells:
            code = cell.source if cell.cell_type == "code" else ""
            for context, words in code_text.messages(code, lesson.stem):
                found.add(words, locations=[(f"notebooks/{lesson.name}", 0)], context=context)
    return found


def updated(language: str, lessons: list[Path]) -> Catalog:
    """Return the stored translations of the present messages; new ones have none yet."""
    with po_file(language).open("rb") as file:
        catalogue = pofile.read_po(file, language)
    catalogue.update(template(lessons), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # "90% of" is no %-format
    return catalogue


def files(catalogue: Catalog) -> dict[Path, bytes]:
    """Return the catalogue's source, which translators edit, and the form that gettext reads."""
    po, mo = io.BytesIO(), io.BytesIO()
    pofile.write_po(po, catalogue, 100, ignore_obsolete=True, include_lineno=False)
    mofile.write_mo(mo, catalogue)
    path = po_file(str(catalogue.locale))
    return {path: po.getvalue(), path.with_suffix(".mo"): mo.getvalue()}


def faults(catalogue: Catalog) -> Iterator[str]:
    """Name each message whose translation is missing, or would change what the code does."""
    values: dict[tuple[str, str], str] = {}
    for message in filter(lambda message: message.id, catalogue):
        context, english, translated = message.context, str(message.id), str(message.string or "")
        where = f" ({context})" if context else ""
        if not translated or message.fuzzy:
            yield _("No translation: {message!r}").format(message=english) + where
        elif not context:
            if _fields(translated) != _fields(english):
                yield _("The translation has other fields: {message!r}").format(message=english)
        elif not code_text.fits(context, english, translated):
            words = _("The translation has other fields, quotes or line breaks: {message!r}")
            yield words.format(message=english) + where
        elif context.startswith(code_text.VALUE):
            first = values.setdefault((context, translated), english)
            if first != english:
                words = _("These need different translations: {first!r}, {second!r}")
                yield words.format(first=first, second=english) + where


def for_code(catalogue: Catalog) -> code_text.LookUp:
    """Return the look-up for a lesson's code. Words with no usable translation stay English."""

    def look_up(context: str, english: str) -> str:
        message = catalogue.get(english, context)
        translated = str(message.string or "") if message and not message.fuzzy else ""
        usable = translated and code_text.fits(context, english, translated)
        return translated if usable else english

    return look_up


def _fields(text: str) -> set[tuple[str | None, ...]] | None:
    try:
        return {tuple(field) for _words, *field in Formatter().parse(text) if field[0] is not None}
    except ValueError:  # a lone brace: the text is not meant for `format`
        return None


def _messages(module: ast.AST) -> Iterator[str]:
    """Yield the text of each `_("…")`. Before Python 3.12, Babel's own search misses f-strings."""
    calls = [node for node in ast.walk(module) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id == "_":
            yield ast.literal_eval(call.args[0])
