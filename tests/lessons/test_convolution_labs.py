"""The labs of lesson 13, and the way from pen strokes to a digit."""

import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from PIL import Image
from playwright.sync_api import expect

import nnlib as nn
from nnlib.data import handwriting
from nnlib.lessons.l13_convolution.draw_digit import _quickly_trained
from nnlib.lessons.l13_convolution.sliding_window import FILTERS, IMAGE, feature_map
from nnlib.plots import images


def arc(x, y, across, down, start, end):
    t = np.radians(np.linspace(start, end, 14))
    return list(zip(x + across * np.cos(t), y + down * np.sin(t), strict=True))


STROKES = [  # the digits 0 to 9 in a unit square, with y running downwards
    [arc(0.5, 0.5, 0.33, 0.5, 0, 360)],
    [[(0.55, 0), (0.45, 1)]],
    [[*arc(0.5, 0.28, 0.3, 0.28, 180, 390), (0.15, 1), (0.9, 1)]],
    [arc(0.45, 0.23, 0.3, 0.23, -150, 90), arc(0.45, 0.73, 0.35, 0.27, -90, 150)],
    [[(0.25, 0), (0.15, 0.55), (0.85, 0.55)], [(0.72, 0), (0.65, 1)]],
    [[(0.85, 0), (0.3, 0), *arc(0.45, 0.7, 0.35, 0.3, -120, 150)]],
    [[(0.65, 0), (0.35, 0.3), *arc(0.5, 0.75, 0.3, 0.25, 180, -180)]],
    [[(0.1, 0), (0.85, 0), (0.4, 1)]],
    [arc(0.52, 0.23, 0.25, 0.23, 0, 360), arc(0.46, 0.73, 0.27, 0.27, 0, 360)],
    [[*arc(0.5, 0.24, 0.27, 0.24, 0, 360), (0.62, 1)]],
]


def drawn(digit, size, left, top):
    return [size * np.array(stroke) + (left, top) for stroke in STROKES[digit]]


@pytest.mark.parametrize(
    ("stride", "padding", "side"), [(1, 0, 6), (1, 1, 8), (2, 0, 3), (3, 1, 3)]
)
def test_the_sum_shown_is_the_cell_of_the_map(stride, padding, side):
    lab = nn.labs.sliding_window().set(stride=stride, padding=padding, kind="edge")
    assert lab.controls["position"].max == side * side
    for position, u in enumerate(feature_map(IMAGE, FILTERS["edge"], stride, padding).flat, 1):
        terms, total = lab.set(position=position).words.splitlines()[1].replace("−", "-").split("=")
        pairs = (term.split("·") for term in terms.split("+"))
        assert sum(int(x.strip(" [")) * int(w.strip(" ()]")) for x, w in pairs) == int(total) == u


def test_a_click_centres_the_window_and_finds_the_edges_of_the_block():
    lab = nn.labs.sliding_window().set(kind="edge")
    for panel, x, y, total in [(0, 1.5, 2.5, "0"), (0, 4.9, 2.1, "3"), (2, 5.5, 1.5, "−3")]:
        lab.click(panel, x, y)
        assert lab.words.split()[-1] == total
    lab.click(0, 8.05, 8.05)
    assert lab.controls["position"].value == 36


def test_filters_on_the_photograph():
    photograph = nn.data.photograph().reshape(256, 2, 256, 2).mean(axis=(1, 3))
    lab = nn.labs.photo_filter()
    u = sum((photograph[:, 2:] - photograph[:, :-2])[p : p + 254] for p in range(3))
    assert lab.words.endswith(f"to {u.max():.2f}.") and abs(u[:15, :60]).max() < 0.05  # the sky
    assert "add up to 1." in lab.set(w11=1).words
    totals = []
    for button in lab.view.buttons.values():
        button.click()
        totals.append(lab.words.split(".")[0].split()[-1])
    assert totals == ["0", "0", "3", "0", "9", "1"]
    for show in ("signed", "relu", "grey"):
        lab.set(show=show, **{name: 0 for name in lab.controls if name != "show"})
        assert lab.error is None and lab.words.endswith("from 0 to 0.")


def test_a_gallery_is_the_right_way_up_and_keeps_the_colours_of_signs():
    figure = Figure(figsize=(1, 1), dpi=100)
    images.maps(figure.add_axes((0, 0, 1, 1)), [[1, -1], [0, 0]])
    figure.savefig(png := io.BytesIO())
    corners = np.asarray(Image.open(png))[[25, 25, 75], [25, 75, 25], :3]
    assert_allclose(corners, [(0, 114, 178), (230, 159, 0), (255, 255, 255)], atol=2)
    with pytest.raises(ValueError, match=r"\[image\]"):
        images.gallery(figure.axes[0], np.zeros((28, 28)))


def test_prepared_drawings_have_the_size_place_and_ink_of_mnist():
    def measures(x):
        ink = x.sum(axis=(1, 2))
        centres = [x.sum(axis=axis) @ np.arange(28) / ink for axis in (1, 2)]
        return np.mean([*centres, (x > 0.2).any(axis=2).sum(axis=1), ink / 25], axis=1)

    ours = np.array([handwriting.prepared(drawn(digit, 50, 9, 160)) for digit in range(10)])
    assert_allclose(measures(ours), measures(nn.data.digits("train")[0][..., 0]), atol=0.6)
    assert_allclose(handwriting.prepared(drawn(7, 200, 5, 5)), ours[7], atol=0.15)


def test_a_dot_and_a_blank_page_are_images_too():
    assert handwriting.prepared([[(3, 200)]])[14, 14] > 0.9
    assert not handwriting.prepared([]).any()


def test_small_digits_in_a_corner_are_read_only_when_prepared():
    net, small = _quickly_trained(), [drawn(digit, 70, 10, 140) for digit in range(10)]
    prepared = [handwriting.prepared(strokes) for strokes in small]
    raw = [handwriting.inked([line * 28 / 220 for line in strokes], 1.5) for strokes in small]
    assert nn.accuracy(net(prepared), np.arange(10)) >= 0.9
    assert nn.accuracy(net(raw), np.arange(10)) <= 0.4


@pytest.mark.parametrize("convolutions", [1, 3, 4])
def test_other_convolutional_networks_can_be_shown(convolutions):
    layers = [part for i in range(convolutions) for part in (nn.Conv2D(i + 1, i + 2, 1), "tanh")]
    last = nn.MaxPool(4), nn.Flatten(), nn.Dense(49 * (convolutions + 1), 10), nn.softmax
    lab = nn.labs.draw_digit(nn.Network(*layers, *last))
    titles = [ax.get_title() for ax in lab.set(pooled=True).figure().axes[2:]]
    assert len(titles) == min(convolutions, 3)
    assert titles[-1].endswith("7 × 7" if convolutions <= 3 else "28 × 28")


def test_a_network_without_convolutions_is_refused():
    with pytest.raises(ValueError, match="Conv2D"):
        nn.labs.draw_digit(nn.mlp([784, 10], output="softmax"))


def test_drawing_with_a_real_mouse(jupyter):
    with jupyter.open("draw.ipynb", ["import nnlib as nn\nnn.labs.draw_digit()"]) as notebook:
        notebook.run_all()
        lab, mouse = notebook.labs.first, notebook.page.mouse
        canvas, readout = lab.locator("canvas"), lab.locator(".nn-readout")

        def reads(words):
            expect(readout).to_contain_text(words, timeout=60_000)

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
