"""Every lesson as slides, at 1280×720. Set SLIDES to a folder to keep a picture of each slide."""

import io
import os
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from tests.support.paths import NOTEBOOKS
from tests.support.slides import presenting

EDITIONS = sorted(NOTEBOOKS.glob("**/[0-9][0-9]_*.ipynb"))
every_lesson = pytest.mark.parametrize(
    "lesson",
    [path for path in EDITIONS if ".ipynb_checkpoints" not in path.parts],
    ids=lambda path: path.relative_to(NOTEBOOKS).with_suffix("").as_posix(),
)

EVERY_CONTROL = """
import ipywidgets
import nnlib as nn

nn.labs.Lab(
    lambda ax, w: f"w is {w}",
    player=nn.labs.Player(lambda: [], lambda run: False),
    w=nn.labs.slider("w", 0, 10, 5, step=1),
    kind=ipywidgets.Dropdown(options=["a", "b"]),
    on=nn.labs.switch("on"),
    number=ipywidgets.FloatText(),
)"""


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def cell(make, source, kind="slide", layer=False):
    made = make(source, metadata={"slideshow": {"slide_type": kind}})
    made.metadata.update({"jupyterlab-deck": {"layer": "slide"}} if layer else {})
    return made


def written(folder, *cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=list(cells), metadata=kernel), folder / "trial.ipynb")
    return folder / "trial.ipynb"


def contrast(locator):
    """Return WCAG's contrast ratio between the lightest and the darkest pixel."""
    rgb = np.asarray(Image.open(io.BytesIO(locator.screenshot())).convert("RGB")) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    luminance = linear @ [0.2126, 0.7152, 0.0722]
    return (luminance.max() + 0.05) / (luminance.min() + 0.05)


@every_lesson
def test_every_cell_has_a_slide_type(lesson):
    """Deck hides a cell of type "-", and spends a key press on one with no type."""
    cells = nbformat.read(lesson, 4).cells
    known = ("slide", "subslide", "fragment", "skip", "notes")
    assert [cell.id for cell in cells if slide_type(cell) not in known] == []


@every_lesson
def test_a_lesson_presents_offline_and_every_slide_fits(jupyter, lesson):
    cells = nbformat.read(lesson, 4).cells
    shown = [cell.id for cell in cells if slide_type(cell) not in ("skip", "notes")]
    seen, faults = [], []
    with presenting(jupyter, lesson) as deck:
        for number, slide in enumerate(deck.slides(shown[-1]), start=1):
            seen += slide
            faults += [f"slide {number}: {fault}" for fault in deck.faults()]
            if folder := os.environ.get("SLIDES"):
                name = lesson.relative_to(NOTEBOOKS).with_suffix("")
                deck.page.screenshot(
                    path=Path(folder, name, f"{number:02}.png"), animations="disabled"
                )
    assert not faults, "\n".join(faults)
    assert list(dict.fromkeys(seen)) == shown, "Space did not lead through every cell"
    assert deck.refused == []


def test_a_faulty_slide_is_noticed(jupyter, tmp_path):
    answer = "<details><summary>Answer</summary>\n\n" + "line\n\n" * 30 + "</details>"
    file = written(
        tmp_path,
        cell(new_markdown_cell, answer),
        cell(new_code_cell, "# " + "wide " * 40),
        cell(new_markdown_cell, "A pop-up"),
    )
    with presenting(jupyter, file) as deck:
        assert "too low" in deck.faults()[0]
        deck.press("Space")
        assert "too wide" in deck.faults()[0]
        deck.press("Space")
        assert deck.faults() == []
        deck.page.evaluate(
            "jupyterapp.commands.execute('apputils:notify',"
            " {message: 'News', options: {autoClose: 60000}})"
        )
        deck.page.wait_for_selector(".Toastify__toast")
        assert "pop-up" in deck.faults()[0]


def test_the_keys_work_after_touching_any_control(jupyter, tmp_path):
    cells = [
        cell(new_markdown_cell, "Before"),
        cell(new_markdown_cell, "The task"),
        cell(new_code_cell, EVERY_CONTROL, "fragment", layer=True),
        cell(new_markdown_cell, "The question", "fragment"),
        cell(new_code_cell, "1"),
    ]
    before, _task, _lab, question, code = (each.id for each in cells)
    leads_to = dict.fromkeys(["Space", "PageDown", "ArrowRight"], question)
    leads_to |= dict.fromkeys(["Shift+Space", "PageUp", "ArrowLeft"], before)
    with presenting(jupyter, written(tmp_path, *cells)) as deck:
        handle = deck.lab.locator(".noUi-touch-area")
        for control in (".noUi-touch-area", ".nn-reset", "select", "[type=checkbox]", "img"):
            for key, target in leads_to.items():
                deck.select(1)
                deck.touch(deck.lab.locator(control))
                if control == "select":
                    deck.page.keyboard.press("Enter")  # takes the choice, and closes the list
                deck.page.mouse.move(1000, 600)
                expect(deck.page.locator(".noUi-handle")).not_to_be_focused()
                assert deck.press(key).selected == target, (control, key)

        # ipywidgets lets no key out of a box for typing, so click outside it first.
        deck.select(1)
        deck.touch(deck.lab.locator("[type=number]"))
        deck.touch(deck.lab.locator(".nn-readout"))
        assert deck.press("Space").selected == question

        # Under the pointer, a slider keeps the arrows. The question stays in view meanwhile.
        deck.select(1)
        deck.touch(handle)
        deck.page.keyboard.press("ArrowRight")
        expect(deck.lab).to_contain_text("w is 6")
        expect(deck.slide.last).to_have_css("opacity", "1")
        assert deck.press("Space").selected == question

        # In code, Space is a space.
        assert deck.press("Space").selected == code
        deck.slide.locator(".cm-content").click()
        deck.page.keyboard.type(" + 2")
        deck.page.keyboard.press("Control+Enter")
        expect(deck.slide.locator(".jp-OutputArea-output")).to_have_text("3")
        expect(deck.slide.locator(".cm-content")).to_have_text("1 + 2")


def test_outputs_are_legible_in_the_dark_theme_and_sharp_at_twice_the_density(jupyter, tmp_path):
    outputs = {
        "import nnlib as nn\nnn.labs.unit()": ".widget-label, .widget-readout, select, .nn-readout",
        "nn.plots.use_style()\nnn.plots.panels().plot([0, 1]);": "img",
        "nn.backprop(nn.mlp([2, 2, 1]), [[0, 1]], [[1]])": "th:not(:empty), td:not(:empty)",
        "nn.exercises.check('1.2', lambda x, W, b: x @ W)": ".nn-feedback :is(b, div, pre)",
    }
    file = written(tmp_path, *(cell(new_code_cell, source) for source in outputs))
    with presenting(jupyter, file, density=2) as deck:
        theme = "JupyterLab Dark"
        change = "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})"
        deck.page.evaluate(change, theme)
        deck.page.wait_for_selector(f"body[data-jp-theme-name='{theme}']", state="attached")
        deck.page.wait_for_selector("#jupyterlab-splash", state="detached")
        for index, parts in enumerate(outputs.values()):
            deck.select(index)
            expect(deck.slide).to_have_css("opacity", "1")
            output = deck.slide.locator(".jp-OutputArea-output")
            ratios = [
                contrast(part) for part in output.locator(f"{parts} >> visible=true").all()[:8]
            ]
            assert ratios and min(ratios) > 4.5, parts
            for picture in output.locator("img").all():
                sharp = "img => img.naturalWidth >= 1.99 * img.width"
                deck.page.wait_for_function(sharp, arg=picture.element_handle())
