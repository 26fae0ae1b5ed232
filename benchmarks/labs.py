"""From a key press on a slider to new pixels, in a real JupyterLab in Chromium."""

import json
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from benchmarks.measure import Row

SET_UP = "import nnlib as nn\nfrom benchmarks import in_kernel"
MOVES = 16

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
    page.wait_for_timeout(1500)
    for move in range(MOVES):
        output.evaluate(STOPWATCH)
        if control.locator(".noUi-handle").count():
            handle = control.locator(".noUi-handle")
            if move == 0:
                lowest = handle.get_attribute("aria-valuenow") == handle.get_attribute(
                    "aria-valuemin"
                )
            handle.press("ArrowRight" if move % 2 != lowest else "ArrowLeft")
        else:
            control.click()
        lags.append(page.evaluate("window.lag"))
        page.wait_for_timeout(rest)
    return median(each for each in lags[2:] if each is not None)


def rows(server: Any, names: Sequence[str]) -> Iterator[Row]:
    cells = [SET_UP]
    for name in names:
        cells += [f"shown = in_kernel.show({name!r})", "in_kernel.show_with_interact(*shown)"]
    with server.open("lags.ipynb", cells) as notebook:
        notebook.run_cell(0)
        for i, name in enumerate(names):
            output = notebook.run_cell(1 + 2 * i)
            plan = json.loads(output.locator("pre").first.inner_text())
            if not (plan["slider"] or plan["plays"]):
                yield Row(f"lab `{name}`", "no slider")
                continue
            ours = lag(notebook, output, 250 if plan["retrains"] else 100)
            what = f"lab `{name}`, " + (f"`{plan['slider']}`" if plan["slider"] else "Step")
            if plan["retrains"]:
                yield Row(what + ", retraining", f"{ours:.0f} ms", "≤ 150 ms", ours <= 150)
                continue
            theirs = lag(notebook, notebook.run_cell(2 + 2 * i), 100)
            measured = f"{theirs / ours:.1f}× `interact` ({ours:.0f} against {theirs:.0f} ms)"
            yield Row(what, measured, "≥ 5×", theirs >= 5 * ours)
