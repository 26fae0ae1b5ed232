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
    """Show a lab, and print which control to time: a slider that changes its picture, if any."""
    lab = getattr(nn.labs, name)()
    player, timed = lab.player, None
    restarting = player.start.names + player.advance.names * player.auto if player else []
    sliders = [key for key, control in lab.controls.items() if "Slider" in type(control).__name__]
    if player and player.auto:
        sliders.sort(key=lambda key: key not in restarting)  # time the retraining
    for key in sliders:
        usual, before = lab.controls[key].value, lab.view.picture.value
        changes = lab.set(**{key: _neighbour(lab.controls[key])}).view.picture.value != before
        lab.set(**{key: usual})
        if changes and (key not in restarting or player.auto):
            timed = key
            break
    if timed:
        lab.controls[timed].add_class("timed")
    elif player and not player.auto:
        lab.view.buttons["step"].add_class("timed")
    print(json.dumps({"slider": timed, "retrains": timed in restarting, "plays": bool(player)}))
    display(lab)
    return lab, timed


def show_with_interact(lab: Any, timed: str | None) -> None:
    """Show the same drawing the usual way: a new figure, at the same size, for every change."""
    plt.rcParams.update(nn.plots.style.STYLE)
    values = [lab.controls[timed].value, _neighbour(lab.controls[timed])] if timed else []

    def redraw(position: int) -> None:
        if timed:
            lab._values = lab._values | {timed: values[position % 2]}
        else:
            lab.player.step(lab._values)
        lab.draw_on(plt.figure(figsize=lab._size))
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


def _neighbour(slider: Any) -> Any:
    if hasattr(slider, "options"):
        return slider.options[slider.index - 1 if slider.index else 1][1]
    return slider.value + (-slider.step if slider.value - slider.step > slider.min else slider.step)
