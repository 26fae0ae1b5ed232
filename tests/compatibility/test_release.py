"""Students keep their copies of the lessons, so all that release 0.1.0 showed must go on working.

The folder 0.1.0 was taken from commit d58dcdc. Change it only along with an upgrade step in
CHANGELOG.md, as for `nn.exercises.reading`, whose example is left out.
"""

import ast
import inspect
from contextlib import chdir
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from tests.support.paths import ROOT

RELEASE = Path(__file__).with_name("0.1.0")
PROGRAMS = sorted(RELEASE.glob("programs/*.txt"))  # each lesson's code, and each page's examples
NO_LAB_FAILED = """
from nnlib.labs import session

assert not [lab.error for lab in session.open_labs() if lab.error]
"""


def resolve(shown, objects):
    """Look a name up. If it is shown as a call, its signature must take those arguments."""
    if not isinstance(shown, ast.Call):
        return eval(ast.unparse(shown), objects)
    signature = inspect.signature(resolve(shown.func, objects))
    signature.bind_partial(*shown.args)
    signature.bind_partial(**{keyword.arg: None for keyword in shown.keywords})
    return signature


def test_every_name_that_was_shown_still_works(tmp_path):
    objects, broken = {}, []
    with chdir(tmp_path):
        exec(compile((RELEASE / "calls.txt").read_bytes(), RELEASE / "calls.txt", "exec"), objects)
    plt.close("all")
    lines = ast.parse((RELEASE / "names.txt").read_bytes()).body
    for line in lines:
        try:
            resolve(line.value, objects)
        except (AttributeError, TypeError) as error:
            broken.append(f"{ast.unparse(line)}: {error}")
    assert lines and not broken, "\n".join(broken)


@pytest.mark.slow
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_the_released_code_still_runs(program, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    cells = [*program.read_text(encoding="utf-8").split("\n# %%\n"), NO_LAB_FAILED]
    notebook = new_notebook(cells=list(map(new_code_cell, cells)))
    NotebookClient(notebook).execute(cwd=tmp_path)
