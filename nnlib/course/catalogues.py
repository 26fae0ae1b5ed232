"""Keeping a language's gettext catalogue in step with the library and the lessons."""

import ast
import io
import re
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

import nbformat
from babel.messages import Catalog, mofile, pofile

from nnlib import cell_labels
from nnlib._base.language import LABEL, LOCALE, _

PACKAGE = LOCALE.parent
WORD = re.compile("[A-Za-z]{2}")
SETTINGS = {"color", "ha", "va", "loc", "kind", "orientation", "xscale", "yscale", "linestyle"}


def po_file(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / "nnlib.po"


def template(lessons: list[Path]) -> Catalog:
    """Collect every message of the library, and every label in the lessons' code."""
    found = Catalog()
    for file in sorted(PACKAGE.rglob("*.py")):
        place = file.relative_to(PACKAGE.parent).as_posix()
        for message in _messages(ast.parse(file.read_bytes())):
            found.add(message, locations=[(place, 0)])
    for lesson in lessons:
        for cell in nbformat.read(lesson, 4).cells:
            for words in _labels(ast.parse(cell.source)) if cell.cell_type == "code" else []:
                found.add(words, locations=[(f"notebooks/{lesson.name}", 0)], context=LABEL)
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
    """Name each message that has no translation, or whose translation has other fields."""
    for message in filter(lambda message: message.id, catalogue):
        english, translated = str(message.id), str(message.string or "")
        if not translated or message.fuzzy:
            yield _("No translation: {message!r}").format(message=english)
        elif _fields(translated) != _fields(english):
            yield _("The translation has other fields: {message!r}").format(message=english)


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


def _labels(node: ast.AST) -> Iterator[str]:
    """Yield the strings in a cell that may reach the screen. Names are translated as themselves."""
    children = list(ast.iter_child_nodes(node))
    words = ""
    if isinstance(node, ast.JoinedStr):
        words = cell_labels.template(node)
        children = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        words = node.value
    elif isinstance(node, ast.Subscript):
        children = [node.value]
    elif isinstance(node, ast.Call):
        called = ast.unparse(node.func)
        if called.startswith("nn.") and not cell_labels.SHOWING.fullmatch(called):
            children = []
    elif isinstance(node, ast.keyword) and node.arg in SETTINGS:
        children = []
    elif isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
        children.remove(node.body[0])
    if WORD.search(words):
        yield words
    for child in children:
        yield from _labels(child)
