"""Every release must open the files in `saved`, and predict the same. Never write them anew."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import nnlib as nn

SAVED = Path(__file__).with_name("saved")


def test_a_network_with_every_kind_of_layer_in_format_1():
    net = nn.load(SAVED / "network-1.npz")
    images = np.sin(np.arange(3 * 36.0)).reshape(3, 6, 6, 1)
    assert net(images)[:, 0] == pytest.approx([0.5554884486, 0.7289176326, 0.5673031583], abs=1e-9)
    assert (net.layers[1].epsilon, net.layers[1].update, net.layers[5].p) == (0.01, 0.3, 0.2)


def test_a_float32_stack_with_named_columns_in_format_1():
    y = nn.load(SAVED / "stack-1.npz")(pd.DataFrame({"b": [1, 0], "키": [0, 1]}))
    assert y.dtype == np.float32
    assert y.ravel() == pytest.approx([0.2551279, 0.3418748, 0.7167179, 0.1972275], abs=1e-6)


def test_a_model_with_its_reading_and_its_cut_off_in_format_1():
    model = nn.data.load_model(SAVED / "model-1.npz")
    text = """id;sold on;town;area;built;condition;garden
12E3;03/04/2024;서울;45,5 m²;1.990;low;12%
1.10;05/04/2024;Ulm;88 m²;-1;high;0%
7;05/11/2024;Kiel;84 m²;1960;medium;30%
"""
    rows = model.predict(text.encode())
    assert rows["probability no"].tolist() == pytest.approx(
        [0.0108389955, 0.818788032, 0.3307511351]
    )
    assert rows["predicted sold"].tolist() == ["yes", "no", "no"]
    assert rows["id"].tolist() == ["12E3", "1.10", "7"] and "120 rows" in repr(model)
    with pytest.raises(ValueError, match=r"'area'.*'ft²'.*'m²'"):
        model.predict(text.replace("m²", "ft²").encode())
