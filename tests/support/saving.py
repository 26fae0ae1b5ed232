"""What must hold of saving and reopening, however Jupyter was installed and started."""

import json

from playwright.sync_api import expect


def expect_still(notebook):
    """Lesson 00's lab shows as a picture that the browser could decode."""
    cell = notebook.cells.filter(has_text="nn.labs.spiral()").first
    still = cell.locator(".jp-RenderedImage img")
    expect(still).to_be_visible()
    expect(still).not_to_have_js_property("naturalWidth", 0)
    expect(notebook.labs).to_have_count(0)
    expect(notebook.page.locator(".jp-Notebook")).not_to_contain_text("model not found")


def run_save_and_reopen(server):
    """Use lesson 00's lab and save. With a new kernel, the still shows and the lab runs again."""
    stamp = json.loads((server.folder / "00_start_here.ipynb").read_bytes())["metadata"]["nnlib"]
    for _visit in range(2):
        with server.open("00_start_here.ipynb") as notebook:
            expect_still(notebook)
            notebook.run_cell(0)
            lab = notebook.run_cell(1).locator(".nn-lab")
            expect(lab).to_contain_text("Epoch 0:")
            notebook.press(lab, "Step")
            expect(lab).to_contain_text("Epoch 1:")
            notebook.save()
    saved = json.loads(notebook.path.read_bytes())
    assert saved["metadata"]["nnlib"] == stamp
