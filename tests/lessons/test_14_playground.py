"""The playground: its runs, its code, its picture and its presets."""

import pickle
from itertools import product
from urllib.request import urlopen

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import nnlib as nn
from nnlib.lessons.l14_playground import layout as at
from nnlib.lessons.l14_playground import options
from nnlib.lessons.l14_playground import run as runs
from nnlib.lessons.l14_playground.design import Design
from nnlib.lessons.l14_playground.layout import Button, Layout, Weight
from nnlib.lessons.l14_playground.picture import BOARD, CURVES, RESULT
from nnlib.lessons.l14_playground.script import script

playground = nn.labs.playground
TRAINING = {name: options.USUAL[name] for name in options.TRAINING}


def new_run(**changes):
    usual = {name: options.USUAL[name] for name in Design.__annotations__}
    return runs.Run(Design(**usual | changes))


def weights_from(code):
    exec(code, names := {})
    return names["net"].parameters


def layout_of(lab):
    return Layout(lab.run.design.features, lab.run.design.sizes[1:])


def halfway(lab, weight):
    return layout_of(lab).links[weight].vertices[1:3].mean(axis=0)


# Data


def test_the_seven_features():
    expected = [0.5, -0.2, 0.25, 0.04, -0.1, np.sin(2.5), np.sin(-1)]
    assert nn.data.features([0.5, -0.2])[0] == pytest.approx(expected)
    assert nn.data.features([[2, 3]], ["x1*x2", "x1"]).tolist() == [[6, 2]]
    with pytest.raises(ValueError, match="for each point"):
        nn.data.features([[1, 2, 3]])


def test_the_two_surfaces():
    x, d = nn.data.plane(noise=0)
    assert np.linalg.lstsq(x, d)[0].ravel() == pytest.approx([0.5, 0.5])
    x, d = nn.data.hills(5000, noise=0)
    centres = np.array(list(product([-2 / 3, 0, 2 / 3], [-0.5, 0.5])))
    nearest = np.linalg.norm(x[:, None] - centres, axis=-1).argmin(axis=0)
    assert d[nearest, 0] == pytest.approx([1, -1, -1, 1, 1, -1], abs=0.05)
    assert np.std(nn.data.hills(5000, noise=0.3)[1] - d) == pytest.approx(0.3, rel=0.05)


# Runs and their code


def test_the_readout_gives_the_numbers_of_an_ordinary_run():
    lab = playground(data="xor", layers=[5], training_share=0.3, momentum=0.5).step(40)
    x, d = nn.data.xor(500)
    net = nn.mlp([2, 5, 1], output="logistic")
    nn.train(net, x[:150], d[:150], learning_rate=0.03, momentum=0.5, batch_size=10, epochs=40)
    assert np.array_equal(lab.net.parameters, net.parameters)
    for name, rows in (("training", np.s_[:150]), ("test", np.s_[150:])):
        y = net(x[rows])
        error, share = nn.binary_cross_entropy(y, d[rows]) / len(y), nn.accuracy(y, d[rows])
        assert f"{name} error {error:.3f}, {share:.1%} right" in lab.words


@pytest.mark.parametrize(
    ("data", "classes", "loss"),
    list(product(["circles", "hills"], [2, 5], ["cross_entropy", "squared_error"])),
)
def test_every_task_trains_and_its_code_repeats_it(data, classes, loss):
    lab = playground(features=["sin(5x2)", "x1^2", "x2^2"], activation="relu", init="glorot")
    before = lab.set(data=data, classes=classes, loss=loss).run.errors()[0]
    assert lab.step(10).error is None
    assert lab.run.errors()[0] < before
    assert np.array_equal(weights_from(lab.code()), lab.net.parameters)
    assert ("quantity has no classes" in lab.words) == (data == "hills")
    assert ('"squared_error"' in lab.code()) == (data == "hills" or loss == "squared_error")


ACTIONS = st.one_of(
    st.tuples(st.just("train"), st.integers(1, 12)),
    st.tuples(st.just("rewind"), st.floats(0, 1)),
    st.tuples(st.just("edit"), st.sampled_from([Weight(2, 3, 1), Weight(3, 2), Weight(4, 1, 2)])),
    st.sampled_from(
        [("optimizer", "adam"), ("optimizer", "sgd"), ("momentum", 0.9), ("learning_rate", 0.2),
         ("batch_size", 7), ("batch_size", 500), ("l1", 0.01), ("l2", 0.1)]
    ),
)  # fmt: skip


@settings(max_examples=40)
@given(st.lists(ACTIONS, min_size=6, max_size=25))
def test_any_epoch_can_be_reached_again_and_repeated_in_code(actions):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "MOST_CHECKPOINTS", 4)
        run, training = new_run(training_share=0.06), dict(TRAINING)
        seen = [run.net.parameters.copy()]  # the weights at every epoch
        for k, (action, value) in enumerate(actions):
            if action == "train":
                for _ in range(value):
                    assert run.advance(training)
                    seen[run.epoch :] = [run.net.parameters.copy()]
            elif action == "rewind":
                run.seek(round(value * run.end))
            elif action == "edit":
                run.edit(value, k / 7)
                seen[run.epoch :] = [run.net.parameters.copy()]
            else:
                training[action] = value
            assert np.array_equal(weights_from(script(run, training)), seen[run.epoch])
        assert run.end == len(seen) - 1
        for epoch in np.random.default_rng(0).permutation(len(seen)):
            run.seek(epoch)
            assert np.array_equal(run.net.parameters, seen[epoch])


def test_a_long_run_takes_no_more_memory_than_a_short_one(monkeypatch):
    monkeypatch.setattr(runs, "MOST_CHECKPOINTS", 32)
    run, sizes = new_run(training_share=0.02), []
    for end in (127, 4095):
        while run.epoch < end:
            run.advance(TRAINING)
        sizes.append(len(pickle.dumps(run)))
        assert len(run.curves()) == 33
    assert sizes[1] < 1.01 * sizes[0]


def test_playing_on_after_a_rewind_retraces_the_run():
    lab = playground(optimizer="adam").step(30)
    end = lab.net.parameters
    assert "replaces the later epochs" in lab.rewind(11).words
    assert np.array_equal(lab.step(19).net.parameters, end)
    assert lab.rewind(1000).run.epoch == 30


def test_the_network_in_python_is_a_copy_that_takes_the_features():
    lab = playground(features=["x1*x2"]).step(3)
    y = lab.predict([0.5, -0.4])
    assert y == pytest.approx(lab.net([-0.2]))
    lab.net.parameters = 0
    assert lab.predict([0.5, -0.4]) == y


def test_divergence_keeps_the_last_sound_epoch():
    lab = playground(data="plane", activation="identity").step(5)
    sound = lab.net.parameters
    lab.set(learning_rate=10).step(20)
    assert lab.error is None and "Diverged in epoch 6" in lab.words
    assert np.array_equal(lab.net.parameters, sound)
    assert np.array_equal(weights_from(lab.code()), sound)
    lab.set(learning_rate=0.03).rewind(3).step(4)
    assert "Diverged" not in lab.words
    calm = playground(data="plane", activation="identity").step(7)
    assert np.array_equal(lab.net.parameters, calm.net.parameters)


@pytest.mark.parametrize("data", ["spiral", "hills"])
@pytest.mark.parametrize("activation", ["relu", "logistic"])
def test_wild_runs_can_still_be_drawn(data, activation):
    lab = playground(data=data, activation=activation, layers=[8] * 6, learning_rate=100)
    for layer in range(2, 9):
        lab.edit(layer, 1, 1, 1e6)
    for changes in ({"l2": 10}, {"momentum": 0.99, "hard": True}, {"classes": 5}):
        assert lab.set(**changes).step(5).error is None
        assert "nan" not in lab.words


# Pinning


def test_a_pinned_run_keeps_pace_from_the_same_weights():
    lab = playground().edit(2, 1, 1, 3.0)
    assert "nothing to pin" in lab.pin().words and lab.pinned is None
    start, at_five = lab.net.parameters, lab.step(5).net.parameters
    lab.step(15).pin()
    assert np.array_equal(lab.net.parameters, start) and "same settings" in lab.words
    lab.set(learning_rate=0.3).step(5)
    assert np.array_equal(lab.pinned.net.parameters, at_five)
    assert "(learning_rate=0.03)" in lab.words
    assert "pinned, epoch 20:" in lab.step(30).words
    assert "other first weights" in lab.set(seed=1).words
    assert lab.set(noise=0.2).pinned is None


def test_glorot_gives_tanh_and_relu_the_same_start():
    lab = playground(init="glorot").step(2).pin().set(activation="relu")
    assert "(activation=tanh)" in lab.words


# The picture


def test_clicks_choose_data_inputs_and_layers():
    lab = playground()
    lab.click(BOARD, *at.thumbnails(list(options.menus()["data"]))["spiral"])
    lab.click(BOARD, *layout_of(lab).inputs["x1*x2"])
    lab.click(BOARD, *layout_of(lab).inputs["x1"])
    for button in (Button(None, 1), Button(0, 1), Button(1, -1), Button(1, -1)):
        lab.click(BOARD, *layout_of(lab).buttons[button])
    design = lab.run.design
    assert (design.data, design.features, design.layers) == ("spiral", ("x2", "x1*x2"), (5, 1, 2))
    for sign, layers in ((1, 6), (-1, 0)):
        for _ in range(7):
            lab.click(BOARD, *layout_of(lab).buttons[Button(None, sign)])
        assert lab.error is None and len(lab.run.design.layers) == layers


def test_the_last_input_stays_on():
    lab = playground(features="x2")
    lab.click(BOARD, *layout_of(lab).inputs["x2"])
    assert "at least one input" in lab.words and lab.run.design.features == ("x2",)
    assert "at least one input" not in lab.step().words


def test_a_clicked_link_or_unit_can_be_typed_into():
    lab = playground()
    lab.click(BOARD, *halfway(lab, Weight(2, 4, 2)))
    assert lab.chosen == Weight(2, 4, 2) and lab.interface.tabs.value == "weights"
    box = lab.interface.fields[2].widget
    assert box.description == "w₄₂⁽²⁾"
    assert box.value == pytest.approx(lab.net.layers[0].w[1, 3], abs=5e-4)
    assert not lab.run.edits
    box.value = -2.5
    lab.click(BOARD, *layout_of(lab).place(3, 2))
    lab.interface.fields[0].widget.value = 0.75
    assert (lab.net.layers[0].w[1, 3], lab.net.layers[2].b[1]) == (-2.5, 0.75)
    lab.click(RESULT, 0, 0)
    assert lab.chosen is None


def test_the_slider_and_the_curves_both_rewind():
    lab = playground().step(50)
    slider = lab.interface.epoch.widget
    slider.value = 20
    assert (lab.run.epoch, slider.max) == (20, 50)
    lab.click(CURVES, 34.7, 0.2)
    assert (lab.run.epoch, slider.value) == (35, 35)
    lab.reset()
    assert (slider.value, lab.run.end) == (0, 0)


def test_a_heat_map_shows_its_own_unit_the_right_way_up():
    lab = playground(layers=[2])
    for j, i, value in ((1, 1, 0), (1, 2, 9), (2, 1, -9), (2, 2, 0)):
        lab.edit(2, j, i, value)
    pixels = np.array(Image.open(urlopen(str(lab.view.picture.value, "ascii")))).astype(int)

    def blue(j, right, down):
        x, y = layout_of(lab).place(2, j)
        red, _green, blue = pixels[y + down, x + right]
        return blue > red

    corners = [(-10, -10), (10, -10), (-10, 10), (10, 10)]
    assert [blue(1, *corner) for corner in corners] == [True, True, False, False]
    assert [blue(2, *corner) for corner in corners] == [True, False, True, False]


# Presets


def test_hidden_controls_are_out_of_a_students_reach():
    lab = playground(data="xor", show=["play", "momentum", "pin"], hide=["pin"]).step(5)
    assert list(lab.interface.pages) == ["training"]
    assert lab.interface.pages["training"].children == (lab.controls["momentum"],)
    assert lab.interface.pin not in lab.view.toolbar.children
    run = lab.run
    for point in product(range(10, 550, 45), range(12, 400, 130)):
        lab.click(BOARD, *point)
    lab.click(BOARD, *layout_of(lab).buttons[Button(0, 1)])
    lab.click(CURVES, 1, 0.1)
    assert lab.run is run and run.epoch == 5 and lab.error is None


def test_values_between_a_sliders_stops_are_kept_exactly():
    lab = playground(noise=0.025, batch_size=None).step(2).set(learning_rate=0.042).step(1)
    assert "noise=0.025" in lab.code() and "learning_rate = 0.042" in lab.code()
    assert lab.controls["batch_size"].label == "all"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"learnig_rate": 0.1}, "Did you mean 'learning_rate'"),
        ({"data": "circle"}, "Did you mean 'circles'"),
        ({"hide": "momentun"}, "Did you mean 'momentum'"),
        ({"features": []}, "at least one input"),
        ({"features": ["x3"]}, "not known as a feature"),
        ({"layers": [9]}, "1 to 8 units"),
        ({"layers": 4}, r"as in \[4, 2\]"),
        ({"layers": [2] * 7}, "up to 6 layers"),
        ({"classes": 6}, "from 2 to 5"),
        ({"training_share": 50}, "from 0.02 to 0.98"),
        ({"learning_rate": float("nan")}, "must be a number"),
        ({"hard": "yes"}, "True or False"),
        ({"data": "hills", "classes": 3}, "has no classes"),
        ({"data": "plane", "loss": "cross_entropy"}, "uses squared error"),
    ],
)
def test_a_wrong_preset_is_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        playground(**arguments)


def test_a_wrong_edit_is_explained():
    lab = playground()
    for place in ((1, 1, 1), (5, 1, 1), (2, 0, 1), (2, 5, 1), (2, 1, 3)):
        with pytest.raises(ValueError, match="has no weight"):
            lab.edit(*place, 1.0)
    with pytest.raises(ValueError, match="must be a number"):
        lab.edit(2, 1, 1, float("nan"))
