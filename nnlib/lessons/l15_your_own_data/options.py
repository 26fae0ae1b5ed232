"""The arguments of `read_table`, typed into a box just as the reader's advice gives them."""

import ast
import inspect
from typing import Any

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.tables.reading.table import read_table

NAMES = dict.fromkeys(
    name
    for name in inspect.signature(read_table).parameters
    if name not in ("source", "like", "target", "as_written")
)


def parse(text: str) -> dict[str, Any]:
    """Read `footer_rows=0, encoding='cp1252'`. Nothing is run, and a word needs no quotes."""
    code = f"options({text.strip().removesuffix('.')})"
    try:
        call = ast.parse(code, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        call = None
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)) or call.args:
        example = "footer_rows=0, decimal=',', missing=['unknown', -999]"
        raise ValueError(_("Write the options like this: {example}").format(example=example))
    for each in call.keywords:
        checks.named(each.arg, NAMES, _("an option for reading"))
    return {str(each.arg): _value(each.value, code) for each in call.keywords}


def written(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def _value(node: ast.expr, code: str) -> Any:
    if isinstance(node, ast.List | ast.Tuple):
        return [_value(each, code) for each in node.elts]
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return ast.get_source_segment(code, node)
