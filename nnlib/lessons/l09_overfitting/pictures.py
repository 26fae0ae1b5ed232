"""Pictures of overfitting: the two error curves, the best epoch, and the folds."""

from matplotlib.axes import Axes

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.plots import style
from nnlib.plots.curves import curve, log_counts
from nnlib.runs.history import History

TOP = 1.2  # the highest error shown


def learning_curves(ax: Axes, history: History) -> None:
    """Draw a run's training and validation errors, with a star at its best epoch."""
    frame(ax, history.epochs)
    both_errors(ax, history)


def folds(ax: Axes, count: int) -> None:
    """Draw the turns of a cross-validation: a row for each, with one fold held out."""
    numbers = range(1, count + 1)
    for turn in numbers:
        for fold in numbers:
            held = fold == turn
            ax.barh(turn, 0.96, 0.88, fold - 0.48, color=style.VALIDATION if held else style.MODEL)
            words, ink = (_("validation"), style.INK) if held else (_("training"), "white")
            ax.text(fold, turn, words, color=ink, ha="center", va="center")
    ax.set(xlim=(0.5, count + 0.5), xticks=numbers, xlabel=_("fold"))
    ax.set(ylim=(count + 0.5, 0.5), yticks=numbers, ylabel=_("turn"))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)


def frame(ax: Axes, epochs: int) -> None:
    """Prepare a panel whose epochs are on a logarithmic axis, so that early and late both show."""
    log_counts(ax, int(1.15 * epochs), _("epoch (log scale)"))
    ax.set(ylim=(0, TOP), ylabel=_("error per record"))
    ax.plot([], color=style.VALIDATION, label=_("validation"))
    ax.plot([], color=style.MODEL, label=_("training"))
    _star(ax, [], [], _("best epoch"))
    ax.legend(loc="upper left", labelspacing=0.2)


def both_errors(ax: Axes, history: History) -> None:
    """Draw the two curves, and the star."""
    validation = history.validation_error
    _curve(ax, history.error, style.MODEL)
    _curve(ax, validation, style.VALIDATION)
    if validation.size:
        best = best_epoch(history)
        _star(ax, [best], [validation[best - 1]])


def best_epoch(history: History) -> int:
    """Return the best of the epochs that the axis shows, which begins after the start."""
    return int(history.validation_error.argmin()) + 1


def cursor(ax: Axes, epoch: int) -> None:
    """Mark the epoch that is being looked at."""
    ax.plot([epoch] * 2, [0, TOP], color=style.HIGHLIGHT, linewidth=7, alpha=0.8, zorder=1)


def _curve(ax: Axes, errors: Array, colour: str) -> None:
    """The axis stretches the early epochs, so only the later ones may be thinned."""
    curve(ax, errors[:300], color=colour)
    curve(ax, errors[299:], 300, color=colour)


def _star(ax: Axes, epochs: list[int], errors: list[float], label: str | None = None) -> None:
    ax.plot(epochs, errors, "*", color=style.VALIDATION, ms=17, mec=style.INK, label=label)
