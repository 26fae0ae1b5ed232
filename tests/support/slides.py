"""A notebook shown with jupyterlab-deck, in a browser that cannot reach the outside."""

import re
import shutil
from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import TimeoutError as Timeout

from tests.support.jupyterlab import Server

OUTSIDE = re.compile(r"^\w+://(?!localhost[:/])")
TOUCHABLE = ":is(.noUi-touch-area, .nn-picture, .nn-tabs button):visible"
NOTEBOOK = "window.jupyterapp.shell.currentWidget.content"

PLACE = f"""() => {{
    const ids = cells => cells.map(cell => cell.model.id);
    const cells = {NOTEBOOK}.widgets.filter(cell => cell.hasClass("jp-deck-mod-onscreen"));
    const steps = cells.filter(cell => !cell.hasClass("jp-deck-mod-layer"));
    return [{NOTEBOOK}.activeCell.model.id, ids(cells), ids(steps)];
}}"""

# Open the folded answers, and list what is wrong with the slide.
FAULTS = """async () => {
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const box = node => node.getBoundingClientRect();
    const overlap = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const cells = all(".jp-deck-mod-onscreen");
    all(".jp-deck-mod-onscreen details").forEach(answer => answer.open = true);
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);

    const faults = all(".jp-Dialog, .Toastify__toast").map(node => `pop-up: ${node.innerText}`);
    const floor = box(document.querySelector(".jp-Deck .jp-Notebook")).bottom;
    const controls = all(".jp-Deck-Remote, .jp-Deck-DesignTools");
    for (const cell of cells) {
        const {left, top, right, bottom} = box(cell);
        const fault = words => faults.push(`cell ${cell.dataset.jpfCellId} ${words}`);
        if (bottom > floor + 0.5) fault(`ends ${Math.ceil(bottom - floor)} px too low`);
        if (left < 0 || top < 0 || right > innerWidth) fault("is off the screen");
        if ([...controls, ...cells].some(other => other !== cell && overlap(box(other), box(cell))))
            fault("is partly covered");
        const parts = ".cm-scroller, .jp-RenderedMarkdown, .jp-OutputArea-output, .nn-lab, " +
            "mjx-container[display]";
        if (all(parts, cell).some(part => part.scrollWidth > part.clientWidth + 1))
            fault("is too wide");
        if (cell.querySelector(".nn-error, mjx-merror, [data-mime-type$='jupyter.stderr']"))
            fault("shows an error");
    }
    return faults;
}"""


class Place(NamedTuple):
    """Where a deck is, by the ids of cells."""

    selected: str
    cells: list[str]  # all on the slide, shown yet or not
    steps: list[str]  # those that take a key press: a layer shows from the start


class Offline:
    """A browser that refuses each request to another host, and keeps its address."""

    def __init__(self, browser):
        self.browser, self.refused = browser, []

    def new_context(self, **options):
        context = self.browser.new_context(**options)
        context.route(OUTSIDE, self._refuse)
        return context

    def _refuse(self, route):
        self.refused.append(route.request.url)
        route.abort()


class Deck:
    def __init__(self, notebook, refused):
        self.notebook, self.page, self.refused = notebook, notebook.page, refused
        self.slide = self.page.locator(".jp-deck-mod-onscreen")
        self.lab = self.slide.locator(".nn-lab")

    def place(self):
        return Place(*self.page.evaluate(PLACE))

    def select(self, index):
        self.page.evaluate(f"index => {{ {NOTEBOOK}.activeCellIndex = index }}", index)

    def press(self, key):
        """Press a key, and wait until it has selected another cell."""
        before = self.place().selected
        self.page.keyboard.press(key)
        try:
            moved = f"before => {NOTEBOOK}.activeCell.model.id !== before"
            self.page.wait_for_function(moved, arg=before, timeout=15_000)
        except Timeout:
            raise AssertionError(f"{key} does nothing on cell {before}") from None
        return self.place()

    def touch(self, control):
        """Click a control. Hovering first lets a slider's handle take the focus."""
        control.hover()
        control.click()

    def faults(self):
        return self.page.evaluate(FAULTS)

    def slides(self, last):
        """Press Space up to the last cell, touching each lab. Yield each whole slide's cells."""
        place = self.place()
        while True:
            if place.selected == place.steps[0] and place.cells != place.steps:
                self.touch(self.lab.locator(TOUCHABLE).first)
            if place.selected == place.steps[-1]:
                yield place.cells
            if last in place.cells and place.selected == place.steps[-1]:
                return
            place = self.press("Space")


@contextmanager
def presenting(server, file, density=1):
    """Run a copy of a notebook, and show its first slide."""
    name = f"slides-{file.parent.name}-{file.name}"
    shutil.copy(file, server.folder / name)
    browser = Offline(server.browser)
    with Server(server.folder, server.url, server.token, browser).open(name, None, density) as book:
        deck = Deck(book, browser.refused)
        book.run_all()
        deck.select(0)
        deck.page.get_by_title("Toggle Deck").click()
        deck.page.wait_for_selector(".jp-Deck .jp-deck-mod-onscreen")
        yield deck
