"""net.save and nn.load: the same network comes back, and no other file is believed."""

import io
import json
import pickle
import re
import tracemalloc
import unicodedata
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import nnlib as nn
from nnlib.runs import archive, saving
from nnlib.runs.stacks import EachInTurn

IMAGES = np.sin(np.arange(12 * 36.0)).reshape(12, 6, 6, 1)
LABELS = np.arange(12) % 2


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def every_layer(dtype=np.float64, seed=0):
    norm = nn.BatchNorm(2)
    norm.epsilon, norm.update = 0.01, 0.3
    units = [nn.PReLU(0.1), nn.Linear(0.7), nn.Exponential(0.2), nn.LeakyReLU(0.3), nn.PReLU()]
    return nn.Network(
        *(nn.Conv2D(1, 2, 3, stride=2, padding=2), norm, nn.relu, nn.MaxPool(2), nn.Flatten()),
        *(nn.Dropout(0.2), nn.Dense(8, 14), nn.Maxout(2), nn.PerUnit(*units, "step", "logistic")),
        *(nn.tanh, nn.PReLU(), nn.identity, nn.Dense(7, 2), nn.softmax),
        dtype=dtype,
        seed=seed,
    )


def train(net):
    nn.train(net, IMAGES, LABELS, epochs=2, batch_size=6)
    return net


def again(net):
    return nn.load(net.save("net.npz"))


def altered(change=lambda description: None, **arrays):
    with np.load(nn.mlp([2, 3, 1]).save("good.npz"), allow_pickle=False) as file:
        description, numbers = json.loads(file["description"].tobytes()), file["numbers"]
    change(description)
    text = np.frombuffer(json.dumps(description).encode(), np.uint8)
    np.savez("bad.npz", **{"description": text, "numbers": numbers} | arrays)
    return "bad.npz"


def test_the_test_network_and_the_format_have_every_kind_of_layer():
    def below(kind):
        return {kind}.union(*map(below, kind.__subclasses__()))

    library = re.compile(r"nnlib\.(?!lessons\.)")
    ours = {k for k in below(nn.Layer) if library.match(k.__module__) and "forward" in vars(k)}
    used = {type(part) for layer in every_layer().layers for part in layer.parts()}
    assert ours - {nn.Layer, EachInTurn} | {nn.PReLU} == set(saving.ARGUMENTS) == used


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("stacked", [0, 1, 3])
def test_a_loaded_network_predicts_and_goes_on_learning_exactly_as_the_first(dtype, stacked):
    members = [every_layer(dtype, seed) for seed in range(stacked)]
    net = train(nn.stack(members) if stacked else every_layer(dtype))
    loaded = again(net)
    assert repr(loaded) == repr(net) and loaded(IMAGES).dtype == dtype
    assert np.array_equal(loaded(IMAGES), net(IMAGES))
    assert np.array_equal(train(loaded).state, train(net).state)


def test_each_network_of_a_stack_keeps_its_own_settings():
    members = [every_layer(seed=seed) for seed in range(2)]
    members[1].layers[1].epsilon = 0.5
    net = train(nn.stack(members))
    loaded = again(net)
    assert np.array_equal(loaded(IMAGES), net(IMAGES))
    assert [loaded[i].layers[1].epsilon for i in range(2)] == [0.01, 0.5]


def test_weights_of_zero_a_frozen_layer_and_no_weights_at_all_come_back():
    net = nn.mlp([2, 3, 1])
    net.layers[2].w, net.layers[0].learned = 0, ("b",)
    loaded = again(net)
    assert np.array_equal(loaded.layers[0].w, net.layers[0].w) and not loaded.layers[2].w.any()
    assert loaded.parameters.size == 7
    assert again(nn.Network(nn.relu))([[-1, 2]]).tolist() == [[0, 2]]


@pytest.mark.parametrize("names", [["키", "b"], [7, 2.5], [("a", 1), ("a", 2)]])
def test_columns_are_still_found_by_name(names):
    x = pd.DataFrame(IMAGES[:, 0, :2, 0], columns=pd.Index(names))
    net = nn.mlp([2, 2])
    nn.train(net, x, x.set_axis(["c", "d"], axis=1), epochs=1)
    loaded = again(net)
    assert (loaded.columns, loaded.target_columns) == (tuple(names), ("c", "d"))
    assert np.array_equal(loaded(x.iloc[:, ::-1]), net(x))


def test_nothing_is_overwritten_and_the_new_name_is_told(capsys):
    Path("net.npz").write_text("mine")
    assert nn.mlp([1, 1]).save("net.npz") == Path("net (2).npz")
    assert Path("net.npz").read_text() == "mine" and "net (2).npz" in capsys.readouterr().out
    assert nn.mlp([1, 1]).save("plain") == Path("plain") and nn.load("plain")


def test_a_name_that_a_mac_took_apart_is_found():
    nn.mlp([1, 1]).save(unicodedata.normalize("NFD", "모델.npz"))
    assert nn.load("모델.npz").layers[0].inputs == 1


def test_a_layer_of_ones_own_is_refused_with_advice_that_works():
    class Tanh(nn.Activation):
        def forward(self, u):
            return np.sin(u)

    net = nn.Network(nn.Dense(1, 2), nn.PerUnit(Tanh(), "tanh"), seed=1)
    patched = nn.mlp([1, 1])
    patched.layers[1].forward = np.sin
    for each in net, nn.stack([net, net]), patched:
        with pytest.raises(TypeError, match=r"code of your own.*np\.save"):
            each.save("net.npz")
    assert not list(Path().iterdir())
    np.save("state.npy", net.state)
    later = nn.Network(nn.Dense(1, 2), nn.PerUnit(Tanh(), "tanh"))
    later.state[...] = np.load("state.npy")
    assert np.array_equal(later([1]), net([1]))


def test_what_could_not_be_opened_is_not_saved(monkeypatch):
    net = nn.mlp([20, 20])
    for path in "", ".", None, "no/folder.npz":
        with pytest.raises((ValueError, OSError), match=r"Give the new file|Check its folder"):
            net.save(path)
    monkeypatch.setattr(archive, "MOST_MEGABYTES", 0.001)
    with pytest.raises(ValueError, match="too large"):
        net.save("net.npz")
    net.parameters[0] = np.nan
    with pytest.raises(ValueError, match="NaN"):
        net.save("net.npz")
    assert not list(Path().iterdir())


def test_no_cut_and_no_flipped_bit_gives_another_network():
    net = nn.mlp([1, 2, 1])
    good, path = net.save("net.npz").read_bytes(), Path("bad.npz")
    for i in range(len(good)):
        path.write_bytes(good[:i])
        with pytest.raises(ValueError, match="damaged or incomplete"):
            nn.load(path)
        path.write_bytes(good[:i] + bytes([good[i] ^ 1 << i % 8]) + good[i + 1 :])
        try:
            loaded = nn.load(path)
        except ValueError as error:
            assert "'bad.npz'" in str(error)
        else:  # a date, or the like
            assert repr(loaded) == repr(net) and np.array_equal(loaded.state, net.state)


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


def test_foreign_files_are_named_as_such_and_no_pickle_is_opened():
    Path("pickle").write_bytes(pickle.dumps(Trap()))
    Path("table.csv").write_text("a,b\n1,2\n")
    np.savez("arrays.npz", w=np.ones(3))
    for name in "pickle", "table.csv", "arrays.npz":
        with pytest.raises(ValueError, match=r"not a file that net\.save"):
            nn.load(name)
    for member in "numbers", "description":
        with pytest.raises(ValueError, match="damaged"):
            nn.load(altered(**{member: np.array([Trap()])}))
    assert not Path("sprung").exists()
    with pytest.raises(FileNotFoundError, match="There is no file"):
        nn.load("nowhere.npz")


def test_a_newer_file_asks_for_a_newer_library_whatever_it_holds():
    with pytest.raises(ValueError, match="newer nnlib"):
        nn.load(altered(lambda d: d.update(version=2, networks=None, nnlib="other")))


@pytest.mark.parametrize(
    "layers",
    [
        [{"kind": "os.system"}],
        [{"kind": "Dense", "inputs": 7000, "units": 7000}] * 50,
        [{"kind": "Dense", "inputs": 12, "units": 1}, {"kind": "BatchNorm", "units": 10**9}],
        [{"kind": "Dense", "inputs": 12, "units": 1}, {"kind": "Linear", "b": float("nan")}],
        [{"kind": "Dense", "inputs": 12, "units": 1}, *[{"kind": "Tanh"}] * 4000],
        [{"kind": "Dense", "inputs": 2, "units": 3}, {"kind": "Dense", "inputs": 1, "units": 2}],
        [{"kind": "Dense", "inputs": "1", "units": 10**9}],
    ],
)
def test_layers_that_a_file_only_claims_take_no_memory(layers):
    path = altered(lambda d: d.update(networks=[layers]))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="damaged"):
            nn.load(path)
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "numbers",
    [np.full(13, np.nan), np.ones(13, int), np.ones(12), np.ones((2, 13)), np.ones(13, "U1")],
)
def test_numbers_that_do_not_fit_are_refused(numbers):
    with pytest.raises(ValueError, match="damaged"):
        nn.load(altered(numbers=numbers))


def test_sizes_are_checked_on_disk_once_unpacked_and_as_claimed(monkeypatch):
    with zipfile.ZipFile(nn.mlp([2, 3, 1]).save("net.npz")) as good:
        description = good.read("description.npy")
    claim = {"descr": "<f8", "fortran_order": False, "shape": (10**12,)}
    np.lib.format.write_array_header_1_0(header := io.BytesIO(), claim)
    monkeypatch.setattr(archive, "MOST_MEGABYTES", 1)
    for numbers, message in (header.getvalue(), "damaged"), (bytes(2_000_000), "over 1 MB"):
        with zipfile.ZipFile("bad.npz", "w", zipfile.ZIP_DEFLATED) as bad:
            bad.writestr("description.npy", description)
            bad.writestr("numbers.npy", numbers)
        with pytest.raises(ValueError, match=message) as refusal:
            nn.load("bad.npz")
        assert not isinstance(refusal.value.__cause__, MemoryError)
    Path("large.npz").write_bytes(bytes(1_000_001))
    with pytest.raises(ValueError, match="over 1 MB"):
        nn.load("large.npz")
