"""What beginners pass in: it either works, or the message names the cause and the cure."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import nnlib as nn

X, D = nn.data.gate("xor")


def net(outputs=1, output="logistic"):
    return nn.mlp([2, 3, outputs], output=output)


def train(x=X, d=D, **settings):
    return nn.train(net(), x, d, **{"epochs": 3} | settings)


@pytest.mark.parametrize(
    ("x", "d"),
    [
        (X.tolist(), D.tolist()),
        (X.astype(int), D[:, None]),
        (X.astype(bool), D.astype(bool)),
        (pd.DataFrame(X, index=[9, 3, 5, 1]), pd.Series(D)),
        (pd.DataFrame(X).astype("Int64"), pd.DataFrame(D)),
    ],
)
def test_lists_integers_and_tables_give_the_same_run(x, d):
    assert_array_equal(train(x, d).error, train().error)


@pytest.mark.parametrize("score", [nn.squared_error, nn.binary_cross_entropy, nn.rmse, nn.accuracy])
def test_a_column_against_a_flat_list_never_broadcasts(score):
    y = np.array([0.1, 0.8, 0.4, 0.3])
    assert score(y[:, None], D) == score(y, D[:, None]) == score(y, D)
    assert score(y, D) == score(y[:, None], D[:, None])


def test_labels_and_one_hot_rows_give_the_same_run():
    errors = [
        nn.train(net(4, "softmax"), X, d).error for d in ([2, 0, 1, 3], np.eye(4)[[2, 0, 1, 3]])
    ]
    assert_array_equal(*errors)


def test_the_callers_arrays_are_never_altered_or_kept():
    x, d, w = X.copy(), D.astype(float)[:, None], np.ones((2, 3))
    for array in (x, d, w):
        array.flags.writeable = False
    model = net()
    model.layers[0].w = w
    nn.train(model, x, d, validation=(x, d), patience=2, l1=0.1)
    assert nn.gradient_check(model, x, d)
    assert not np.shares_memory(model.layers[0].w, w)
    assert not np.shares_memory(nn.identity(x), x)


def assign(value):
    net().layers[0].w = value


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: net()(X.T), r"takes 2 input.* gets 4.*each record is a row"),
        (lambda: net()(np.zeros((4, 5, 5))), "Flatten"),
        (lambda: train(d=[0, 1, 1]), r"4 record.*shape \(3,\)"),
        (lambda: train(d=X), "as many units as d has columns"),
        (lambda: train(x=np.where(X, np.nan, 0)), r"NaN.* 4 place.*x\[1, 1\].*Fill in"),
        (lambda: train(x=[], d=[]), "x is empty"),
        (lambda: train(x=[[0, 1], [1]]), "rows of equal length"),
        (lambda: train(d=list("abba")), "Turn words into numbers"),
        (lambda: train(d=D + 1), "between 0 and 1.*Write two classes as 0 and 1"),
        (lambda: nn.train(net(3, "softmax"), X, [1, 2, 3, 1]), "label 3.*from 0 to 2"),
        (lambda: nn.train(net(2, "softmax"), X, X), "add up to 1"),
        (lambda: nn.train(net(2, "identity"), X, X[:, 0] + 0.5), "label 0.5"),
        (lambda: nn.train(net(1, "tanh"), X - 0.5, D, "binary_cross_entropy"), "End the network"),
        (lambda: train(loss="cross_entropy"), "use binary_cross_entropy"),
        (lambda: train(loss="squared_eror"), "Did you mean 'squared_error'"),
        (lambda: train(learning_rate=-0.1), "learning_rate must be .*0 or more.*Try 0.1"),
        (lambda: train(learning_rate=[0.1, 0.2]), "nn.sweep"),
        (lambda: train(learningrate=0.1), "Did you mean 'learning_rate'"),
        (lambda: train(momentum=1), "below 1"),
        (lambda: train(optimizer="Adam"), "Did you mean 'adam'"),
        (lambda: train(batch_size=0), "batch_size must be a whole number"),
        (lambda: train(epochs=2.5), "epochs must be a whole number"),
        (lambda: train(shuffle="no"), "True or False"),
        (lambda: train(patience=3), "Add validation"),
        (lambda: train(validation=X), "must be a pair"),
        (lambda: train(validation=(X, [0])), "validation d has shape"),
        (lambda: nn.train(net(1, "identity"), X, 9 * D, target_misclassification=0.1), "classes"),
        (lambda: nn.train(X, D, net()), "first argument must be a network"),
        (lambda: nn.mlp([2, 3, 1], hidden="rellu"), "Did you mean 'relu'"),
        (lambda: nn.mlp([2, 3, 1], hidden=np.tanh), "not known as an activation"),
        (lambda: nn.mlp([2, 3, 1], hidden=["relu", "tanh"]), "2 activation.* 1 hidden"),
        (lambda: nn.mlp([2, 0, 1]), "units must be a whole number"),
        (lambda: nn.mlp(3), "sizes must list"),
        (lambda: nn.mlp([2, 1], init="xavier"), "Choose from: small, glorot, he"),
        (lambda: nn.mlp([2, 10**6, 10**6]), "over the limit"),
        (lambda: net(1, "softmax"), "use logistic"),
        (lambda: nn.Network(nn.Dense(2, 3), nn.Dense(4, 1)), r"Dense\(3, 1\)"),
        (lambda: nn.Network([nn.Dense(2, 3)]), "one by one"),
        (lambda: assign(np.ones((3, 2))), "transpose"),
        (lambda: assign([1, 2, 3]), r"shape \(2, 3\)"),
        (lambda: nn.accuracy([0.2, 0.9], [1, 2]), "label 2"),
        (lambda: nn.accuracy([0, 1], [1, 10**9]), "label 1e"),
        (lambda: nn.sweep(net(), X, D, learning_rate=[0.1], min_change=0.1), "epochs or patience"),
        (lambda: nn.stack([net(), net(2)]), "differ only in their weights"),
        (lambda: setattr(net().layers[1], "w", 1), r"tanh has no w.*layers\[2\]"),
        (lambda: setattr(net(), "learning_rate", 1), "settings go to nn.train"),
        (lambda: nn.one_hot(np.eye(3)), "a label for each record"),
        (lambda: nn.sofmax, "Did you mean 'softmax'"),
    ],
)
def test_the_message_names_the_cause_and_the_cure(mistake, message):
    with pytest.raises((ValueError, TypeError, AttributeError), match=message):
        mistake()


def test_a_bad_setting_in_mid_run_is_refused_and_the_run_goes_on():
    trainer = nn.Trainer(net(), X, D, learning_rate=0.2)
    with pytest.raises(ValueError, match="0 or more"):
        trainer.settings.learning_rate = -1
    with pytest.raises(ValueError, match="Add validation"):
        trainer.settings.patience = 3
    with pytest.raises(AttributeError, match=r"settings\.momentum"):
        trainer.momentum = 0.9
    assert trainer.epoch() and trainer.settings.learning_rate == 0.2
