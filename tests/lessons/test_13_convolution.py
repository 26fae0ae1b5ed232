"""The labs of lesson 13, and the way from pen strokes to a digit."""

import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from PIL import Image

import nnlib as nn
from nnlib.data import handwriting
from nnlib.lessons.l13_convolution.draw_digit import _quickly_trained
from nnlib.lessons.l13_convolution.sliding_window import FILTERS, IMAGE, feature_map
from nnlib.plots import images
from tests.support.digits import drawn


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
