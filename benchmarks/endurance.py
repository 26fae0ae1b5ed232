"""The playground's speed while it draws, and whether speed and memory stay level."""

import re
from collections.abc import Iterator
from typing import Any

from benchmarks.labs import SET_UP
from benchmarks.measure import Row

PLAYGROUND = "lab = in_kernel.classroom_playground()\nlab"
MEMORY = "print(in_kernel.megabytes(), in_kernel.epochs(lab))"
LEVEL = "≥ 90% of the frames, ≤ 20 MB more"

COUNT_FRAMES = """(output, seconds) => new Promise(done => {
    let frames = 0;
    const count = () => frames++;
    output.addEventListener("load", count, true);
    setTimeout(() => done(frames / seconds), 1000 * seconds);
})"""


def rows(server: Any, minutes: float) -> Iterator[Row]:
    with server.open("endurance.ipynb", [SET_UP, PLAYGROUND, MEMORY]) as notebook:

        def state() -> list[float]:
            text = notebook.run_cell(2).locator("pre").inner_text()
            return [float(number) for number in re.findall(r"[\d.]+", text)]

        def play(seconds: float) -> tuple[float, float, float]:
            """Return frames a second, epochs a second, and the kernel's megabytes afterwards."""
            lab, before = notebook.labs.first, state()[1]
            notebook.press(lab, "Play")
            frames = lab.evaluate(COUNT_FRAMES, seconds)
            notebook.press(lab, "Pause")
            notebook.page.wait_for_timeout(1000)
            megabytes, epochs = state()
            return frames, (epochs - before) / seconds, megabytes

        def compare(what: str, first: tuple[float, ...], last: tuple[float, ...]) -> Row:
            measured = f"{first[0]:.0f} → {last[0]:.0f} frames/s, {first[2]:.0f} → {last[2]:.0f} MB"
            return Row(
                what, measured, LEVEL, last[0] >= 0.9 * first[0] and last[2] <= first[2] + 20
            )

        notebook.run_cell(0)
        notebook.run_cell(1)
        frames, epochs, _megabytes = first = play(15)
        yield Row(
            "playground, 2-8-8-1, 250 points, by 10",
            f"{epochs:.0f} epochs/s at {frames:.0f} frames/s",
            "≥ 150 at ≥ 15",
            epochs >= 150 and frames >= 15,
        )
        play(60 * minutes)
        later = play(15)
        yield compare(f"{minutes:g} minutes of play", first, later)
        for _run in range(50):
            notebook.run_cell(1).locator("img.nn-picture").wait_for()
        yield compare("its cell re-run 50 times", later, play(15))
