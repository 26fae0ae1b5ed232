"""The plain nnlib code that repeats a run."""

import json
import textwrap
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from nnlib.lessons.l14_playground.run import Run, address

USUAL = {"optimizer": "sgd", "l1": 0, "l2": 0}  # left unsaid
COLUMNS = 59


def script(run: Run, upcoming: Mapping[str, Any]) -> str:
    """Return code that leaves the present weights in `net`. `upcoming` serves at epoch 0."""
    design, n = run.design, run.design.training_records
    lines = ["import nnlib as nn", ""]
    lines += _call(f"x, d = nn.data.{design.data}", [], design.data_arguments)
    if design.features != ("x1", "x2"):
        lines += _call("x = nn.data.features", ["x", *_items(design.features)], {})
    lines += _call("net = nn.mlp", _items(design.sizes), design.network_arguments)
    lines += _edits(run, 0)

    settings = run.settings[0] if run.epoch else dict(upcoming)
    given = ["net", f"x[:{n}]", f"d[:{n}]", json.dumps(design.error_function)]
    given += [f"validation=(x[{n}:], d[{n}:])"]
    chosen = {name: value for name, value in settings.items() if USUAL.get(name) != value}
    changes = sorted(at for at in {*run.settings, *run.edits} if 0 < at < run.epoch)
    if run.epoch and not changes:
        lines += _call("history = nn.train", given, chosen | {"epochs": run.epoch})
        return "\n".join(lines + _edits(run, run.epoch))

    lines += _call("trainer = nn.Trainer", given, chosen)
    for start, end in pairwise([0, *changes, run.epoch] if run.epoch else []):
        old, settings = settings, run.settings.get(start, settings)
        for name, value in settings.items():
            if value != old[name]:
                lines.append(f"trainer.settings.{name} = {_literal(value)}")
        lines += [f"for epoch in range({start}, {end}):", "    trainer.epoch()", *_edits(run, end)]
    return "\n".join(lines)


def _edits(run: Run, epoch: int) -> list[str]:
    edits = ((address(weight), value) for weight, value in run.edits.get(epoch, {}).items())
    return [f"net.layers[{k}].{name}{list(index)} = {value!r}" for (k, name, index), value in edits]


def _call(function: str, given: list[str], named: Mapping[str, Any]) -> list[str]:
    """Write a call, breaking its lines only between arguments."""
    arguments = [*given, *(f"{name}={_literal(value)}" for name, value in named.items())]
    pieces = [argument.replace(" ", "\0") for argument in arguments]
    call, indent = f"{function}(".replace(" ", "\0"), " " * (len(function) + 1)
    rows = textwrap.wrap(
        call + ", ".join(pieces) + ")", COLUMNS, subsequent_indent=indent, break_on_hyphens=False
    )
    return [row.replace("\0", " ") for row in rows]


def _items(values: Any) -> list[str]:
    """Write a list as pieces between which a line may break."""
    return json.dumps(list(values)).split(", ")


def _literal(value: Any) -> str:
    return json.dumps(value) if isinstance(value, str) else repr(value)
