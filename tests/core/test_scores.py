"""Scores for every way of writing outputs and targets, and tables matched by their labels."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import accuracy_score

import nnlib as nn

X, D = nn.data.moons(40)
T = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "d": D, "e": 1 - D})


def test_outputs_that_each_answer_a_question_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    y, d = rng.random((200, 3)), rng.integers(0, 2, (200, 3))
    for targets in (d, 0.1 + 0.8 * d):
        assert nn.accuracy(y, targets) == accuracy_score(d, y > 0.5)
    assert nn.accuracy(2 * y - 1, 2 * d - 1) == accuracy_score(d, y > 0.5)
    gates = np.array([[0, 0], [0, 1], [0, 1], [1, 1]])
    assert nn.accuracy(0.1 + 0.8 * gates, gates) == 1
    assert nn.accuracy(0.9 - 0.8 * gates, gates) == 0
    with pytest.raises(ValueError, match="one by one"):
        nn.confusion_matrix(y, d)
    with pytest.raises(ValueError, match="nn.rmse"):
        nn.accuracy(y, 9 * y)


def test_the_misclassification_target_counts_in_the_same_way():
    x = nn.data.gate("and")[0]
    d = np.column_stack([nn.data.gate(name)[1] for name in ("and", "or")])
    net = nn.mlp([2, 2], output="logistic")
    history = nn.train(net, x, d, learning_rate=1, target_misclassification=0, epochs=999)
    assert history.stopped == "target"
    assert_array_equal(net(x) > 0.5, d)


@pytest.mark.parametrize("y", [[-0.9, 0.2, 0.3, -0.1], [-1, 1, 1, -1], [0, 1, 1, 0]])
def test_targets_of_minus_one_and_one(y):
    assert nn.accuracy(y, [-1, 1, -1, -1]) == 0.75
    assert nn.confusion_matrix(y, [-1, 1, -1, -1]).tolist() == [[2, 1], [0, 1]]


def test_classify_knows_one_row_from_several_records():
    assert nn.classify(nn.softmax([0.1, 0.2, 0.4])).tolist() == [2]
    assert nn.classify([0.1, 0.7, 0.6]).tolist() == [0, 1, 1]
    assert nn.classify([0, 0, 0, 1]).tolist() == [0, 0, 0, 1]
    assert nn.classify([[0.7, 0.3], [0.9, 0.1]], cutoff=0.2).tolist() == [1, 0]
    for either in ([0.3, 0.7], [0.04, 0.11, 0.84]):  # the second may be a rounded row
        with pytest.raises(ValueError, match=r"y\[None, :\]"):
            nn.classify(either)
    with pytest.raises(ValueError, match="two classes"):
        nn.classify(np.eye(3), cutoff=0.2)


def test_labels_become_the_names_of_their_classes():
    prepare = nn.data.Preprocessor(pd.DataFrame({"x": [1, 2, 3], "kind": list("abc")}), "kind")
    assert prepare.predictions([2, 0, 1]).tolist() == ["c", "a", "b"]
    assert prepare.predictions([0.2, 0.7, 0.1]).tolist() == ["b"]


def trained(x=T[["a", "b"]], d=T["d"], outputs=1, **settings):
    net = nn.mlp([2, 4, outputs], output="logistic")
    return net, nn.train(net, x, d, epochs=3, **settings)


def test_a_network_finds_its_columns_by_name():
    net, _history = trained()
    baseline = nn.data.linear_baseline(T[["a", "b"]], D, "logistic")
    for model in (net, net.copy(), nn.stack([net] * 2)[1], baseline):
        for table in (T[["b", "a"]], T, pd.DataFrame(X)):
            assert_array_equal(model(table), model(X))
        assert_allclose(model(T[["b", "a"]].iloc[5]), model(X[5]))
        with pytest.raises(ValueError, match="trained on the columns 'a', 'b', but x lacks.*'a'"):
            model(T[["b", "d"]])
    assert nn.backprop(net, T, D).error == nn.backprop(net, X, D).error
    assert_array_equal(nn.gradient_check(net, T, D).exact, nn.gradient_check(net, X, D).exact)


def test_validation_tables_are_matched_too():
    rows = T.set_index(T.index + 100)
    mixed = rows[["b", "a"]], rows[["e", "d"]]
    history = trained(T[["a", "b"]], T[["d", "e"]], 2, validation=mixed)[1]
    assert_allclose(history.validation_error, history.error)


@pytest.mark.parametrize(
    "use",
    [
        trained,
        lambda x, d: trained(validation=(x, d)),
        nn.data.split,
        lambda x, d: nn.data.linear_baseline(x, d, "logistic"),
        lambda x, d: nn.rmse(x["a"], d),
        lambda x, d: nn.squared_error(x["a"], d),
    ],
)
def test_rows_that_do_not_match_by_their_index_are_refused(use):
    shuffled, labelled = T.sample(frac=1, random_state=0), T.set_index(T.index + 1)
    for x, d in [
        (shuffled, T),
        (shuffled[:10], T[:10]),
        (shuffled.reset_index(drop=True), shuffled),
        (labelled[::-1], labelled),
        (shuffled, {"d": pd.Series(D)}),
    ]:
        with pytest.raises(ValueError, match=r"d\.loc\[x\.index\].*d\.to_numpy\(\)"):
            use(x[["a", "b"]], d["d"])
