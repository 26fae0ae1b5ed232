"""The two lines under the playground's picture."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from markupsafe import Markup

from nnlib._base.language import _
from nnlib.lessons.l14_playground.output_panels import PINNED
from nnlib.lessons.l14_playground.run import Run
from nnlib.plots import style
from nnlib.plots.notation import number


def results(run: Run, pinned: Run | None) -> dict[str, float]:
    """Return the numbers that the readout states."""
    found: dict[str, float] = {"epoch": run.epoch}
    found["training_error"], found["test_error"] = run.errors()
    if not run.design.quantity:
        found["training_accuracy"], found["test_accuracy"] = run.accuracies()
    if pinned:
        found["pinned_epoch"] = pinned.epoch
        found["pinned_training_error"], found["pinned_test_error"] = pinned.errors()
    return found


def scores(results: Mapping[str, float]) -> Markup:
    """Give the epoch and both errors. Their colours are the key to the curves."""
    sentences = [_("training error {error}"), _("test error {error}")]
    if "test_accuracy" in results:
        sentences = [
            _("training error {error}, {share:.1%} right"),
            _("test error {error}, {share:.1%} right"),
        ]
    parts = [Markup("{}").format(_("epoch {epoch:,}").format(epoch=results["epoch"]))]
    colours = {"training": style.MODEL, "test": style.VALIDATION}
    for words, (records, colour) in zip(sentences, colours.items(), strict=True):
        error, share = results[f"{records}_error"], results.get(f"{records}_accuracy")
        parts.append(_keyed("solid", colour, words.format(error=number(error, 3), share=share)))
    return Markup(" · ").join(parts)


def comparison(
    run: Run,
    pinned: Run,
    results: Mapping[str, float],
    settings: Mapping[str, Any],
    same_start: bool,
) -> Markup:
    """Say how the pinned run differs from the present one, and how it did."""
    ours = asdict(run.design) | dict(settings)
    theirs = asdict(pinned.design) | pinned.settings_before(max(pinned.epoch, 1))
    differences = [
        f"{name}={_short(value)}" for name, value in theirs.items() if value != ours[name]
    ]
    if not same_start:
        differences.insert(0, _("other first weights"))
    if len(differences) > 2:
        differences[2:] = ["…"]
    words = _("pinned, epoch {epoch:,}: training {training}, test {test} ({differences})").format(
        epoch=pinned.epoch,
        training=number(results["pinned_training_error"], 3),
        test=number(results["pinned_test_error"], 3),
        differences=", ".join(differences) or _("same settings"),
    )
    return _keyed("dashed", PINNED, words)


def description(run: Run, settings: Mapping[str, Any]) -> str:
    """Say what the task makes of the output layer and the error function."""
    design = run.design
    if settings["optimizer"] == "adam" and settings["momentum"] == 0:
        return _("Adam averages its gradients with the momentum μ. The usual value is 0.9.")
    if design.quantity:
        return _("A quantity has no classes: it takes one identity output and squared error.")
    words = {
        ("logistic", "cross_entropy"): _("Two classes: one logistic output, with cross-entropy."),
        ("logistic", "squared_error"): _("Two classes: one logistic output, with squared error."),
        ("softmax", "cross_entropy"): _("{classes} classes: softmax, with cross-entropy."),
        ("softmax", "squared_error"): _("{classes} classes: softmax, with squared error."),
    }
    return words[design.output, design.loss].format(classes=design.classes)


def divergence(run: Run) -> Markup:
    words = _("Diverged in epoch {epoch:,}. Lower the learning rate or the momentum, then play.")
    return warning(words.format(epoch=run.end + 1))


def warning(words: str) -> Markup:
    return Markup('<span style="color: {}">{}</span>').format(style.GRADIENT, words)


def _keyed(stroke: str, colour: str, words: str) -> Markup:
    return Markup('<span class="nn-key" style="--key: {} {}">{}</span>').format(
        stroke, colour, words
    )


def _short(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{' '.join(map(str, value))}]" if len(value) < 4 else f"[{value[0]} …]"
    return f"{value:g}" if isinstance(value, float) else str(value)
