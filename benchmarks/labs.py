"""From a key press on a slider to new pixels, in a real JupyterLab in Chromium."""

import json
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from benchmarks.measure import Row

SET_UP = "import nnlib as nn\nfrom benchmarks import in_kernel"
MOVES = 14
LABS_TO_A_NOTEBOOK = 4  # as many as a lesson has

# The clock runs from the browser's own input event until the next picture is decoded.
STOPWATCH = """output => {
    window.lag = new Promise(done => {
        let began;
        for (const kind of ["keydown", "click"])
            addEventListener(kind, e => began ??= e.timeStamp, {capture: true, once: true});
        output.addEventListener("load", function loaded(event) {
            if (began === undefined) return;
            output.removeEventListener("load", loaded, true);
            const finish = () => done(performance.now() - began);
            event.target.decode().then(finish, finish);
        }, true);
        setTimeout(() => done(null), 3000);
    });
}"""


def lag(notebook: Any, output: Any, rest: int) -> float:
    """Return the median milliseconds over moves of the timed control, to and fro."""
    page, control, lags = notebook.page, output.locator(".timed"), []
    output.locator("img").first.wait_for()
    control.scroll_into_view_if_needed()
    page.wait_for_timeout(900)
    for move in range(MOVES):
        output.evaluate(STOPWATCH)
        if control.locator(".noUi-handle").count():
            handle = control.locator(".noUi-handle")
            if move == 0:
                lowest = handle.get_attribute("aria-valuenow") == handle.get_attribute(
                    "aria-valuemin"
                )
            handle.press("ArrowRight" if move % 2 != lowest else "ArrowLeft")
        elif control.locator("input[type=number]").count():
            control.locator("input").press("ArrowUp" if move % 2 else "ArrowDown")
        elif control.locator("input").count():
            control.locator("input").click()
        else:
            control.click()
        lags.append(page.evaluate("window.lag"))
        page.wait_for_timeout(rest)
    return median(each for each in lags[2:] if each is not None)


def rows(server: Any, names: Sequence[str]) -> Iterator[Row]:
    for first in range(0, len(names), LABS_TO_A_NOTEBOOK):
        some, cells = names[first : first + LABS_TO_A_NOTEBOOK], [SET_UP]
        for name in some:
            cells += [f"shown = in_kernel.show({name!r})", "in_kernel.show_with_interact(*shown)"]
        with server.open(f"lags{first}.ipynb", cells) as notebook:
            notebook.run_cell(0)
            yield from (_row(notebook, name, 1 + 2 * i) for i, name in enumerate(some))


def _row(notebook: Any, name: str, cell: int) -> Row:
    output = notebook.run_cell(cell)
    plan = json.loads(output.locator("pre").first.inner_text())
    ours = lag(notebook, output, 250 if plan["retrains"] else 100)
    what = f"lab `{name}`, " + (f"`{plan['control']}`" if plan["control"] else "Step")
    if plan["retrains"]:
        return Row(what + ", retraining", f"{ours:.0f} ms", "≤ 150 ms", ours <= 150)
    theirs = lag(notebook, notebook.run_cell(cell + 1), 100)
    measured = f"{theirs / ours:.1f}× `interact` ({ours:.0f} against {theirs:.0f} ms)"
    return Row(what, measured, "≥ 5×", theirs >= 5 * ours)
