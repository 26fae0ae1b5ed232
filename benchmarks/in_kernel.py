"""The kernel's half of the lab benchmarks: what the notebook's cells call."""

import gc
import json
import math
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
import psutil
from IPython.display import display

import nnlib as nn


def show(name: str) -> Any:
    """Show a lab, and print what to time: a slider that changes its picture, if there is one."""
    lab = getattr(nn.labs, name)()
    if name == "table":
        lab.set(tab="train")
    player = lab.player
    restarting = [key for key in lab.controls if key in player.restarted_by] if player else []
    if name == "table":
        timed: str | None = next(key for key in restarting if _is(lab.controls[key], "Slider"))
    elif player and player.auto:
        timed = _telling(lab, restarting)
    else:
        timed = _telling(lab, [key for key in lab.controls if key not in restarting])
    (lab.controls[timed] if timed else lab.view.buttons["step"]).add_class("timed")
    print(json.dumps({"control": timed, "retrains": timed in restarting}))
    display(lab)
    return lab, timed


def _telling(lab: Any, keys: list[str]) -> str | None:
    """Return the first control that changes the picture: a slider, or else a box."""
    plays = lab.player and not lab.player.auto
    for kind in ["Slider"] if plays else ["Slider", "Text", "Checkbox"]:
        for key in (key for key in keys if _is(lab.controls[key], kind)):
            usual, before = lab.controls[key].value, lab.view.picture.value
            changes = lab.set(**{key: _neighbour(lab.controls[key])}).view.picture.value != before
            lab.set(**{key: usual})
            if changes:
                return key
    return None


def _is(control: Any, kind: str) -> bool:
    return type(control).__name__.endswith(kind)


def show_with_interact(lab: Any, timed: str | None) -> None:
    """Show the same drawing the usual way: a new figure, at the same size, for every change."""
    plt.rcParams.update(nn.plots.style.STYLE)
    values = [lab.controls[timed].value, _neighbour(lab.controls[timed])] if timed else []

    def redraw(position: int) -> None:
        if timed:
            lab.values = lab.values | {timed: values[position % 2]}
        else:
            lab.player.step(lab.values)
        lab.draw_on(plt.figure(figsize=lab.size))
        plt.show()

    widgets.interact(redraw, position=widgets.IntSlider(50).add_class("timed"))


def classroom_playground() -> Any:
    """2-8-8-1 on 250 training points in batches of 10, with no limit on its speed."""
    return nn.labs.playground(data="spiral", layers=[8, 8], speed=math.inf)


def epochs(lab: Any) -> int:
    return lab.run.epoch


def megabytes() -> float:
    gc.collect()
    return psutil.Process().memory_info().rss / 1e6


def _neighbour(control: Any) -> Any:
    if isinstance(control.value, bool):
        return not control.value
    if hasattr(control, "options"):
        return control.options[control.index - 1 if control.index else 1][1]
    return control.value + (
        -control.step if control.value - control.step > control.min else control.step
    )
