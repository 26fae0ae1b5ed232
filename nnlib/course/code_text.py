"""The comments and strings in a lesson's code, and the same code with other words in them.

A label is a string that goes straight to the screen. Any other string is a value, and has one
translation throughout its lesson, so keys and comparisons that match in English still match.
"""

import ast
import re
from collections.abc import Callable, Iterator

COMMENT, LABEL, LANGUAGE, VALUE = "comment", "label", "language", "value in "  # gettext contexts
LookUp = Callable[[str, str], str]  # from a context and English words to their translation

SHOWING_CALLS = re.compile(r"print|nn\.plots\..*|.*\.set_title")
SHOWING_KEYWORDS = {"label", "title", "xlabel", "ylabel"}
WORD = re.compile("[A-Za-z]{2}")
FIELD = re.compile(r"\{\{|\}\}|(\{(?:[^{}]|\{[^{}]*\})*\})")

# A comment or a string. `tokenize` splits f-strings one way in Python 3.11, and another in 3.12.
PIECE = re.compile(
    r"(?P<hash>#+ *)(?P<comment>[^\n]*)"
    r"""|(?P<prefix>\b[bfr]{1,2})?(?P<quote>"{3}|'{3}|"|')(?P<text>(?:\\.|[^\\])*?)(?P=quote)""",
    re.DOTALL,
)


def messages(code: str, lesson: str) -> list[tuple[str, str]]:
    """Return the context and the words of everything in `code` that needs a translation."""
    found = []

    def record(context: str, words: str) -> str:
        found.append((context, words))
        return words

    translated(code, lesson, record)
    return found


def translated(code: str, lesson: str, look_up: LookUp) -> str:
    """Return a cell's code with its comments and strings translated, and nothing else touched."""
    contexts = {(node.lineno, node.col_offset): context for node, context in _not_values(code)}

    def words(context: str, english: str) -> str:
        return look_up(context, english) if WORD.search(english) else english

    def in_code(piece: re.Match[str]) -> str:
        if piece["hash"]:
            return piece["hash"] + words(COMMENT, piece["comment"])
        before = code[: piece.start()].split("\n")
        return string(piece, contexts.get((len(before), len(before[-1].encode()))))

    def string(piece: re.Match[str], context: str | None = None) -> str:
        prefix, quote, text = piece["prefix"] or "", piece["quote"], piece["text"]
        if not quote or "b" in prefix:  # the # of a format, or the contents of a file
            return piece[0]
        wording, fields = _without_fields(text) if "f" in prefix else (text, [])
        text = words(context or VALUE + lesson, wording)
        if fields:
            text = _with_fields(text, [PIECE.sub(string, field) for field in fields])
        return prefix + quote + text + quote

    return PIECE.sub(in_code, code)


def fits(context: str, english: str, translation: str) -> bool:
    """Say whether a translation can take the place of the English without becoming code."""

    def syntax(words: str) -> list[str]:
        if context == COMMENT:
            return re.findall('\n|"""', words)
        unescaped = re.sub(r"""\\[\\nt"']""", "", words)
        return sorted(re.findall(r'\{\{|\}\}|\{[^{}]*\}|[{}"\\\n]', unescaped))

    return syntax(translation) == syntax(english)


def _without_fields(text: str) -> tuple[str, list[str]]:
    """Split the f-string "{n} of {m:3}" into the message "{0} of {1}" and its two fields."""
    fields = []

    def number(field: re.Match[str]) -> str:
        if not field[1]:
            return field[0]
        fields.append(field[1])
        return f"{{{len(fields) - 1}}}"

    return FIELD.sub(number, text), fields


def _with_fields(wording: str, fields: list[str]) -> str:
    return FIELD.sub(lambda field: fields[int(field[1][1:-1])] if field[1] else field[0], wording)


def _not_values(code: str) -> Iterator[tuple[ast.expr | ast.stmt, str]]:
    """Yield the docstrings, the labels and the name of the language, each with its context."""
    for node in ast.walk(ast.parse(code)):
        shown = []
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            yield node.body[0], COMMENT
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "nn.set_language":
            yield from ((argument, LANGUAGE) for argument in node.args)
        elif isinstance(node, ast.Call) and SHOWING_CALLS.fullmatch(ast.unparse(node.func)):
            shown = node.args + [keyword.value for keyword in node.keywords]
        elif isinstance(node, ast.keyword) and node.arg in SHOWING_KEYWORDS:
            shown = [node.value]
        for argument in shown:
            items = argument.elts if isinstance(argument, ast.List) else [argument]
            yield from ((s, LABEL) for s in items if isinstance(s, ast.Constant | ast.JoinedStr))
