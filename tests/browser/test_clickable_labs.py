"""The labs whose pictures are clicked or drawn on, in a real browser."""

import numpy as np
from playwright.sync_api import expect

from tests.support.digits import drawn


def test_the_stepper_fits_and_follows_clicks_and_typing(jupyter):
    with jupyter.open("stepper.ipynb", ["import nnlib as nn\nnn.labs.stepper()"]) as notebook:
        notebook.run_all()
        lab = notebook.labs.first
        readout, picture = lab.locator(".nn-readout"), lab.locator(".nn-picture")
        notebook.press(lab, "Step")
        readout.get_by_text("0.3775").wait_for()
        picture.click(position={"x": 796, "y": 33})  # the last dot
        readout.get_by_text("0.280471").wait_for()
        lab.get_by_label("rate η").fill("0")
        lab.get_by_label("rate η").press("Enter")
        readout.get_by_text("still 0.298371").wait_for()
        notebook.press(lab, "Back")
        readout.get_by_text("0.35 − 0 · 0.009954").wait_for()
        assert lab.bounding_box()["height"] <= 580


def test_clicking_the_map_while_it_plays(jupyter):
    with jupyter.open("map.ipynb", ["import nnlib as nn\nnn.labs.rate_map()"]) as notebook:
        notebook.run_all()
        lab = notebook.labs.first
        picture, readout = lab.locator(".nn-picture"), lab.locator(".nn-readout")
        notebook.press(lab, "Play")
        box = picture.bounding_box()
        for across, down, cell, words in [
            (0.115, 0.76, ["0.002", "0"], "has not yet been below"),
            (0.565, 0.17, ["10", "0.99"], "chosen one diverged"),
        ]:
            picture.click(position={"x": across * box["width"], "y": down * box["height"]})
            expect(lab.locator(".widget-readout")).to_have_text(cell)
            expect(readout).to_contain_text(words)
        expect(readout).to_contain_text("Epoch 150:", timeout=90_000)


def test_drawing_with_a_real_mouse(jupyter):
    with jupyter.open("draw.ipynb", ["import nnlib as nn\nnn.labs.draw_digit()"]) as notebook:
        notebook.run_all()
        lab, mouse = notebook.labs.first, notebook.page.mouse
        canvas, readout = lab.locator("canvas"), lab.locator(".nn-readout")

        def reads(words):
            expect(readout).to_contain_text(words)

        def ink():
            count = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data"
            return canvas.evaluate(count + ".filter((v, i) => i % 4 == 3 && v > 127).length")

        def draw(strokes, lift=True):
            box = canvas.bounding_box()
            for first, *others in (stroke + (box["x"], box["y"]) for stroke in strokes):
                mouse.move(*first)
                mouse.down()
                for point in others:
                    mouse.move(*point)
                if lift:
                    mouse.up()

        reads("reads 3")
        sample = lab.locator(".nn-picture").get_attribute("src")
        draw(drawn(7, 50, 160, 15), lift=False)  # small, in a corner, and still being drawn
        reads("reads 7")
        mouse.up()
        assert 700 < ink() < 1500  # 92 pixels of line, 12 wide: the sample has gone
        assert lab.locator(".nn-picture").get_attribute("src") != sample

        notebook.press(lab, "Clear")
        reads("Draw a digit")
        assert ink() == 0
        draw(drawn(4, 120, 10, 90))
        reads("reads 4")

        notebook.press(lab, "Clear")
        draw([np.array([(105, 20), (100, 200), (100, 260)])])  # released outside the square
        reads("reads 1")
        draw([np.array([(20, 20), (105, 20)])])
        reads("reads 7")
        notebook.press(lab, "Undo")
        reads("reads 1")
