"""The playground in a real browser, worked with the mouse and the keyboard."""

import re

from playwright.sync_api import expect

from nnlib.lessons.l14_playground.layout import Layout, Weight

CELLS = [
    "import nnlib as nn\nlab = nn.labs.playground(speed=200)\nlab",
    "exec(lab.code())\n"
    "print('same:', (net.parameters == lab.net.parameters).all(), lab.run.edits, lab.error)",
]


def test_play_rewind_edit_and_play_on(jupyter):
    with jupyter.open("playground.ipynb", cells=CELLS) as notebook:
        notebook.run_cell(0)
        lab = notebook.labs.first
        readout, picture = lab.locator(".nn-readout"), lab.locator(".nn-picture")
        notebook.press(lab, "Play")
        expect(readout).to_contain_text(re.compile(r"epoch ([3-9]\d\d|\d+,)"))
        box = lab.bounding_box()
        assert box["height"] <= 580 and box["width"] <= 850

        notebook.press(lab, "Pause")
        expect(lab.locator("button.nn-play")).to_contain_text("Play")
        notebook.drag(lab, "epoch", 0.5)
        notebook.page.mouse.up()
        expect(readout).to_contain_text("replaces the later epochs")
        typed = lab.locator(".nn-epoch .widget-readout")
        typed.fill("37")
        typed.press("Enter")
        expect(readout).to_contain_text("epoch 37 ")

        x, y = Layout(["x1", "x2"], [4, 2, 1]).links[Weight(2, 4, 2)].vertices[1:3].mean(axis=0)
        picture.click(position={"x": float(x), "y": float(y)})
        expect(lab.locator(".nn-lit")).to_contain_text("w₄₂⁽²⁾")
        lab.locator(".nn-lit input").fill("-4.5")
        lab.locator(".nn-lit input").press("Enter")
        expect(readout).to_contain_text("Two classes")

        notebook.press(lab, "Play")
        expect(readout).to_contain_text(re.compile(r"epoch (\d{3}|\d+,)"))
        notebook.press(lab, "Pause")
        notebook.press(lab, "Code")
        expect(lab.locator(".nn-code")).to_contain_text("layers[0].w[1, 3] = -4.5")
        expect(notebook.run_cell(1)).to_contain_text(
            "same: True {37: {Weight(layer=2, j=4, i=2): -4.5}} None"
        )
