"""Reading a function's own text: to show it, and to see whether it has been edited."""

import ast
import inspect
import linecache
from collections.abc import Callable
from textwrap import dedent
from traceback import walk_tb
from types import CodeType
from typing import Any

from nnlib._base.language import _
from nnlib.exercises.feedback import Listing
from nnlib.exercises.values import attempt, shortened

Function = Callable[..., Any]


def call_of(function: Function) -> str:
    """Return a function's name and parameters, as in "f(x, w)"."""
    return f"{function.__name__}({', '.join(parameters_of(function))})"


def parameters_of(function: Function) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:  # some of NumPy's own functions have no signature to look at
        return []


def body_of(function: Function) -> str | None:
    """Return the lines under a function's `def`, or None if they cannot be found."""
    try:
        text = dedent(inspect.getsource(function))
        definition = ast.parse(text).body[0]
    except (OSError, TypeError, SyntaxError):
        return None
    if not isinstance(definition, ast.FunctionDef):
        return None
    first = definition.body[0]
    lines = text.splitlines()[first.lineno - 1 :]
    lines[0] = " " * first.col_offset + lines[0].encode()[first.col_offset :].decode()
    return "\n".join(lines)


def same_text(first: Function, second: Function) -> bool | None:
    """Do two functions differ only in comments and layout? None means that nobody can tell."""
    bodies = [body_of(first), body_of(second)]
    if None in bodies:
        return None
    return len({ast.dump(ast.parse(f"def f():\n{body}")) for body in bodies}) == 1


def helpers_of(function: Function) -> dict[str, Any]:
    """Return what a function uses from the notebook around it, by name."""
    if not inspect.isfunction(function):
        return {}
    around = function.__globals__
    return {name: around[name] for name in _names(function.__code__) if name in around}


def show_crash(function: Function, error: BaseException) -> Listing:
    """Show an exception, with the student's last line that led to it."""
    message = message_of(error)
    if isinstance(error, SystemExit):
        message += "\n" + _("A function ends with return. exit() tries to end Python itself.")
    elif isinstance(error, TypeError) and "'ellipsis'" in message:
        message += "\n" + _("There is still a `...` to replace.").replace("`", "")
    elif isinstance(error, TypeError) and ("bitwise_xor" in message or "for ^:" in message):
        message += "\n" + _("In Python a power is written with **, not with ^.")
    elif isinstance(error, TypeError) and "Python scalars" in message:
        message += "\n" + _("The functions of math take one number. Those of np take whole arrays.")
    elif isinstance(error, ValueError) and "truth value of an array" in message:
        message += "\n" + _(
            "if, and, or and max take one value. For arrays, use np.where, & and |."
        )
    notebook = getattr(function, "__globals__", None)
    own = [place for place in walk_tb(error.__traceback__) if place[0].f_globals is notebook]
    if not own:
        return Listing(_("Your function stopped with an error:"), message)
    code, number = own[-1][0].f_code, own[-1][1]
    line = linecache.getline(code.co_filename, number).strip()
    label = _("`{name}` stopped at line {line} of its cell:").format(name=code.co_name, line=number)
    return Listing(label, f"{line}\n{message}".strip())


def message_of(error: BaseException) -> str:
    words = attempt(str, error)
    name = type(error).__name__
    return shortened(f"{name}: {words}") if isinstance(words, str) and words else name


def _names(code: CodeType) -> set[str]:
    inner = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)
