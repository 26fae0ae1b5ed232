"""Showing the labels in a lesson's code cells in another language, with the code unchanged.

Outside English, IPython passes each cell through `Translating` before it runs it. Words are looked
up only on their way to the screen, so names of columns, keys and settings keep their values.
"""

import ast
import re
from typing import Any

from IPython.core.getipython import get_ipython

from nnlib._base.language import cell_label

SHOWING = re.compile(
    r"print|nn\.plots\..*|.*\.(text|annotate|heading|barh?|set_(title|[xy]?label))"
)
SHOWN_KEYWORDS = {"label", "labels", "title", "xlabel", "ylabel", "tick_labels"}


def switch(on: bool) -> None:
    """Start or stop translating the cells that run from now on."""
    shell: Any = get_ipython()
    if shell:
        others = [each for each in shell.ast_transformers if not isinstance(each, Translating)]
        shell.ast_transformers = others + [Translating()] * on


def shown(value: Any) -> Any:
    """Translate a label, or a list or dict of them. Anything else passes through."""
    if type(value) is dict and len(named := {shown(k): v for k, v in value.items()}) == len(value):
        return named
    if type(value) is list and all(type(each) is str for each in value):
        return [shown(each) for each in value]
    return cell_label(value) if type(value) is str and value else value


def template(text: ast.JoinedStr) -> str:
    """Return an f-string's wording: f"{n} of {m:3}" is "{0} of {1}"."""
    fields = iter(range(len(text.values)))
    return "".join(
        re.sub("([{}])", r"\1\1", str(part.value))
        if isinstance(part, ast.Constant)
        else f"{{{next(fields)}}}"
        for part in text.values
    )


class Translating(ast.NodeTransformer):
    """Rewrites `print("same:", x)` as `print(shown("same:"), shown(x))`, and so on."""

    _showing = False

    def visit_Call(self, call: ast.Call) -> ast.AST:
        outer, shows = self._showing, bool(SHOWING.fullmatch(ast.unparse(call.func)))
        call.func = self.visit(call.func)
        for holder in [call, *call.keywords]:
            named = getattr(holder, "arg", None)
            self._showing = named in SHOWN_KEYWORDS or (shows and named in (None, "names"))
            if isinstance(holder, ast.keyword):
                holder.value = self._argument(holder.value)
            else:
                call.args = [self._argument(argument) for argument in call.args]
        self._showing = outer
        return call

    def visit_JoinedStr(self, text: ast.JoinedStr) -> ast.AST:
        wording = template(text)
        fields = [part for part in text.values if isinstance(part, ast.FormattedValue)]
        for field in fields if self._showing else []:
            field.value = _through_shown(field.value)
        if not wording or cell_label(wording) == wording:
            return text
        format_it = ast.Attribute(ast.Constant(cell_label(wording)), "format", ast.Load())
        return ast.Call(format_it, [ast.JoinedStr([field]) for field in fields], [])

    def _argument(self, argument: ast.expr) -> ast.expr:
        argument = self.visit(argument)
        wanted = self._showing and not isinstance(argument, ast.Starred)
        return _through_shown(argument) if wanted else argument


def _through_shown(value: ast.expr) -> ast.expr:
    function = ast.parse(f"__import__({__name__!r}).cell_labels.shown", mode="eval").body
    for node in ast.walk(function):
        ast.copy_location(node, value)
    return ast.copy_location(ast.Call(function, [value], []), value)
