"""One table of the public names that load on first use, and of where each of them lives."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from nnlib._base import checks
from nnlib._base.language import _

SHARED = {  # each leads to "module" or to "module:name"
    "nnlib": {name: f"nnlib.{name}" for name in ("data", "exercises", "labs", "plots")}
    | {"load": "nnlib.runs.saving:load"},
    "nnlib.data": {
        "AmbiguousTable": "nnlib.tables.reading.report:AmbiguousTable",
        "Model": "nnlib.tables.model:Model",
        "Preprocessor": "nnlib.data.preprocessing:Preprocessor",
        "compare": "nnlib.tables.study.contest:compare",
        "cross_validate": "nnlib.data.cross_validation:cross_validate",
        "load_model": "nnlib.tables.model:load_model",
        "propose": "nnlib.tables.study.plan:propose",
        "read_table": "nnlib.tables.reading.table:read_table",
        "save_csv": "nnlib.tables.study.saving:save_csv",
    },
    "nnlib.plots": {
        name: f"nnlib.plots.{name}"
        for name in ("images", "landscape", "ranking", "sweep_map", "verdict")
    },
}


def places(package: str) -> dict[str, str]:
    """Return the names that a package serves. Those of nnlib.exercises are lessons' numbers."""
    return SHARED.get(package, {}) | _of_the_lessons().get(package, {})


def fetch(place: str) -> Any:
    """Return what "module" or "module:name" leads to."""
    module, _colon, inside = place.partition(":")
    return getattr(import_module(module), inside) if inside else import_module(module)


def serve(
    package: str, loaded: Iterable[str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Return a package's `__getattr__` and `__dir__`, given the names that it already has."""

    def known() -> list[str]:
        return list(dict.fromkeys([*loaded, *places(package)]))

    def find(name: str) -> Any:
        if place := SHARED.get(package, {}).get(name) or places(package).get(name):
            return fetch(place)
        part = _("a part of {package}").format(package=package.replace("nnlib.", "nn."))
        raise AttributeError(checks.unknown_name(name, known(), part))

    return find, known


@cache
def _of_the_lessons() -> dict[str, dict[str, str]]:
    """Collect what each lesson's folder declares. None of its other files is imported."""
    from pkgutil import iter_modules

    labs: dict[str, str] = {}
    plots, exercises = {}, {}
    for folder in iter_modules(import_module("nnlib.lessons").__path__):
        lesson = import_module(home := f"nnlib.lessons.{folder.name}")
        labs |= {name: f"{home}.{name}:{name}" for name in lesson.LABS}
        if hasattr(lesson, "PLOTS"):
            plots[lesson.PLOTS] = f"{home}.pictures"
        if find_spec(f"{home}.exercises"):
            exercises[folder.name[1:3].lstrip("0")] = f"{home}.exercises"
    return {"nnlib.labs": labs, "nnlib.plots": plots, "nnlib.exercises": exercises}
