"""Labs and the kernel: which cell made each lab, and which thread may draw."""

import asyncio
import gc
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from IPython.core.getipython import get_ipython

if TYPE_CHECKING:
    from nnlib.labs.lab import Lab

_cells: dict["Lab", object] = {}  # every open lab, and the cell that made it


def register(lab: "Lab") -> None:
    """Keep track of a lab, so that running its cell again closes it."""
    shell: Any = get_ipython()
    _cells[lab] = None
    if hasattr(shell, "kernel"):
        request = shell.kernel.get_parent()
        cell_id = request.get("metadata", {}).get("cellId")
        _cells[lab] = cell_id or request.get("content", {}).get("code")
        shell.events.register("pre_run_cell", _before_cell)  # does nothing the second time


def forget(lab: "Lab") -> None:
    _cells.pop(lab, None)


def open_labs() -> list["Lab"]:
    """Return the labs that are not yet closed, oldest first."""
    return list(_cells)


def pause_all() -> None:
    """Pause whatever a person set playing. Labs that retrain by themselves soon finish."""
    for lab in open_labs():
        if lab.player and lab.player.playing and not lab.player.auto:
            lab.pause()


def running_loop() -> asyncio.AbstractEventLoop | None:
    """Return this thread's event loop: there is one in a kernel, and none in a script."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def run_on(loop: asyncio.AbstractEventLoop | None, action: Callable[[], object]) -> None:
    """Act on the thread that runs the cells.

    JupyterLab delivers widget events on another, and matplotlib must not draw on two at once.
    """
    if loop is None or loop is running_loop():
        action()
    else:
        loop.call_soon_threadsafe(action)


def _before_cell(cell: Any) -> None:
    pause_all()
    for lab, maker in list(_cells.items()):
        if maker == (cell.cell_id or cell.raw_cell):
            lab.close()
            gc.collect()  # figures refer to themselves, and would pile up until the next collection
