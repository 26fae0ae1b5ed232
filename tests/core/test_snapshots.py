"""Going back in a run, copying it, and interrupting it."""

import copy
import pickle
import sys

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import nnlib as nn

X, D = nn.data.moons(30, noise=0.25)


def trainer(**settings):
    hidden = nn.Dense(2, 4), nn.BatchNorm(4), nn.tanh, nn.Dropout(0.2)
    net = nn.Network(*hidden, nn.Dense(4, 1), nn.logistic)
    usual = {"batch_size": 8, "momentum": 0.8, "epochs": 5, "validation": nn.data.moons(9, seed=1)}
    return nn.Trainer(net, X, D, learning_rate=nn.falling_rate(0.2, 2), **usual | settings)


def outcome(run):
    history = run.run()
    return np.r_[run.net.state, history.error, history.validation_error, run.updates]


@pytest.mark.parametrize("optimizer", ["sgd", "adam"])
def test_from_any_snapshot_the_run_ends_as_it_did(optimizer):
    run = trainer(optimizer=optimizer, patience=2)
    history, snapshots = run.history, [run.snapshot()]
    while run.advance(3):
        snapshots.append(run.snapshot())
    expected = outcome(trainer(optimizer=optimizer, patience=2))
    for snapshot in [*snapshots, *snapshots[::-1]]:
        run.restore(snapshot)
        assert_array_equal(outcome(run), expected)
    assert run.history is history and len(snapshots) > 4


def test_a_snapshot_outlives_another_branch_of_the_run():
    run = trainer()
    start = run.snapshot()
    expected, end = outcome(run), run.snapshot()
    run.restore(start)
    assert run.history.epochs == run.history.error.size == 0
    run.settings.momentum = 0
    assert not np.array_equal(outcome(run), expected)
    run.restore(end)
    assert_array_equal(outcome(run), expected)
    with pytest.raises(TypeError, match="snapshot"):
        run.restore(run.net.state)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda run: pickle.loads(pickle.dumps(run))])
def test_a_trainer_can_be_copied_in_mid_epoch(clone):
    run = trainer()
    run.epoch(), run.advance(2)
    twin = clone(run)
    assert_array_equal(outcome(twin), outcome(run))


def interrupt(action, at):
    """Interrupt an action at its nth line of library code. Tell whether it got that far."""
    lines = iter(range(10**9))

    def trace(frame, event, _argument):
        if event == "line" and next(lines) == at:
            raise KeyboardInterrupt
        watched = ("nnlib.runs.trainer", "nnlib.runs.history", "nnlib.optimizers")
        return trace if frame.f_globals.get("__name__") in watched else None

    errors = np.geterr()
    sys.settrace(trace)
    try:
        action()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
        np.seterr(**errors)
    return False


def test_wherever_an_interrupt_falls_a_run_with_patience_keeps_its_best_weights():
    run = trainer(epochs=4, batch_size=None, patience=9)
    run.settings.learning_rate = 6.0
    start = run.snapshot()
    errors = np.r_[run.error(*run.validation), run.run().validation_error]
    assert errors.argmin() < 3
    run.restore(start)
    at, found = 9, []
    while interrupt(run.run, at):
        found.append(float(run.error(*run.validation)))
        assert found[-1] == errors[run.history.best_epoch]
        run.restore(start)
        at += 3
    assert found == sorted(found, reverse=True) and found[-1] == errors.min()


def test_wherever_an_interrupt_falls_the_weights_agree_with_the_history():
    settings = {"epochs": 2, "batch_size": 15}
    run = trainer(**settings)
    start, states = run.snapshot(), [run.net.state.copy()]
    for _epoch in range(2):
        run.epoch()
        states.append(run.net.state.copy())
    expected, at = outcome(run), 0
    run.restore(start)
    while interrupt(run.run, at):
        assert_array_equal(run.net.state, states[run.history.epochs])
        assert len(run.history.error) == run.history.epochs
        assert_array_equal(outcome(run), expected)
        run.restore(start)
        at += 1
    assert at > 100
