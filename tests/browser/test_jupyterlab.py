"""The course in a real JupyterLab, used with a mouse."""

import json
import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from nnlib.course.command import main
from tests.support import jupyterlab
from tests.support.saving import expect_still, run_save_and_reopen


def epoch(lab):
    return int(re.search(r"Epoch (\d+)", lab.inner_text())[1])


def test_a_new_copy_is_not_trusted_yet_shows_stills_answers_and_links(jupyter):
    with jupyter.open("00_start_here.ipynb") as notebook:
        page = notebook.page
        cells = "[...window.jupyterapp.shell.currentWidget.context.model.cells]"
        assert page.evaluate(f"{cells}.some(cell => cell.type === 'code' && !cell.trusted)")
        expect_still(notebook)

        folded = page.locator(".jp-RenderedMarkdown details").first
        expect(folded.locator("p").first).to_be_hidden()
        folded.locator("summary").click()
        expect(folded.locator("p").first).to_be_visible()

        page.get_by_role("link", name="01 The output of a unit").first.click()
        expect(page.locator("h1:visible")).to_contain_text("The output of a unit")


def test_the_course_opens_on_lesson_00_where_play_pause_and_reset_work(jupyter):
    with jupyter.open() as notebook:
        page = notebook.page
        expect(page.locator("h1")).to_contain_text("Start here")
        notebook.run_all()
        lab = notebook.labs.first
        expect(lab).to_contain_text("Epoch 0:")
        at_the_start = lab.locator(".nn-readout").inner_text()

        notebook.press(lab, "Play")
        notebook.drag(lab, "momentum", 0.9)
        page.mouse.up()
        expect(lab).to_contain_text("100%")
        notebook.press(lab, "Pause")
        expect(lab.get_by_role("button", name="Play")).to_be_visible()
        paused_at = epoch(lab)
        page.wait_for_timeout(400)
        notebook.press(lab, "Step")
        expect(lab).to_contain_text(f"Epoch {paused_at + 1}:")
        notebook.press(lab, "Reset")
        expect(lab.locator(".nn-readout")).to_have_text(at_the_start)

        notebook.save()
        saved = json.loads((jupyter.folder / "00_start_here.ipynb").read_bytes())
        [still] = next(cell for cell in saved["cells"] if cell["id"] == "spiral-lab")["outputs"]
        assert set(still["data"]) == {"image/png", "text/plain"}


def test_the_picture_follows_a_slider_while_it_is_held(jupyter):
    with jupyter.open("drag.ipynb", ["import nnlib as nn\nnn.labs.unit()"]) as notebook:
        notebook.run_all()
        lab = notebook.labs.first
        picture = lab.locator("img")
        expect(picture).to_have_js_property("naturalWidth", 1660)  # sharpened, so at rest
        before = picture.screenshot()
        notebook.drag(lab, "bias", 1)
        expect(lab).to_contain_text("u = 3.0 +")
        expect(picture).to_have_js_property("naturalWidth", 1660)
        assert picture.screenshot() != before


def test_running_a_cell_again_leaves_no_loop_and_no_widgets_behind(jupyter):
    count = (
        "import asyncio, ipywidgets\n"
        "loops = [task for task in asyncio.all_tasks() if '_frames' in repr(task)]\n"
        "print('loops', sum(not task.cancelling() for task in loops),\n"
        "      'widgets', len(ipywidgets.widgets.widget._instances))"
    )
    with jupyter.open("again.ipynb", ["import nnlib as nn\nnn.labs.spiral()", count]) as notebook:
        counts = []
        for _ in range(3):
            lab = notebook.run_cell(0).locator(".nn-lab")
            expect(lab).to_contain_text("Epoch 0:")
            notebook.press(lab, "Play")
            expect(lab).not_to_contain_text("Epoch 0:")
            counts.append(notebook.run_cell(1).locator("pre").inner_text())
        assert len(set(counts)) == 1 and counts[0].startswith("loops 0")


def test_every_lab_fits_on_the_screen_with_its_controls(jupyter):
    from nnlib.labs import NAMES

    cells = [f"import nnlib as nn\nnn.labs.{name}()" for name in NAMES]
    with jupyter.open("fit.ipynb", cells) as notebook:
        room = notebook.page.locator(".jp-WindowedPanel-outer").first.bounding_box()["height"]
        for i, name in enumerate(NAMES):
            lab = notebook.run_cell(i).locator(".nn-lab")
            expect(lab.locator("img.nn-picture")).not_to_have_js_property("naturalWidth", 0)
            assert lab.bounding_box()["height"] <= room, name
            assert lab.evaluate("lab => lab.scrollWidth <= lab.clientWidth"), name


def test_the_server_wants_its_token(jupyter):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{jupyter.url}/api/contents")


def test_labs_work_and_are_saved_as_stills_in_plain_jupyterlab(browser, tmp_path):
    main(["copy", str(tmp_path / "notebooks")])
    with jupyterlab.running(tmp_path, ["jupyterlab"], browser=browser) as server:
        run_save_and_reopen(server)
