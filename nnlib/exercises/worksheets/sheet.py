"""The two pages of a worksheet. The key is the same two pages with the boxes filled in."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.activations import relu
from nnlib.exercises.calculator import Line, written
from nnlib.exercises.walkthrough import UNITS, Name, Walkthrough, weight
from nnlib.exercises.worksheets.fonts import BOLD, CODE, PLAIN, width
from nnlib.exercises.worksheets.page import (
    BLACK,
    LEFT,
    PALE,
    RIGHT,
    SIZE,
    WHITE,
    WIDTH,
    Block,
    Page,
)
from nnlib.exercises.worksheets.problem import Problem
from nnlib.plots.notation import symbol

TOLERANCE = 0.0005  # rounding every step to four decimals strays by up to about 0.0003
DRAWING, SQUARE = 180.0, 20.0  # the height of the network, and the side of a pixel

Cell = str | Line  # something given, or something to work out


class Sheet:
    """Lays out one problem after another. An `exam` hides the solution."""

    def __init__(self, title: str = "", *, key: bool = False, exam: bool = False) -> None:
        self.title, self.key, self.exam = title or _("Neural networks by hand"), key, exam
        self.page = Page()  # the one being laid out

    def pages(self, problem: Problem) -> Iterator[Page]:
        """Lay out each page in turn."""
        for number, body in enumerate((self._front, self._back), 1):
            self.page = Page()
            self.page.fill([self._header(problem, number), *body(problem)])
            yield self.page

    def _front(self, problem: Problem) -> Iterator[Block]:
        lines = _lines(problem.work)
        if self.key:
            yield self.page.paragraph(
                _(
                    "Work that is rounded to four decimals at every step stays within {tolerance} "
                    "of these answers."
                ).format(tolerance=TOLERANCE)
            )
        yield self._task(
            _(
                "The network sees one record, with inputs x and targets d. Every unit of layers 2 "
                "and 3 is logistic. The weight w₂₁ leads to unit 2 from unit 1. Show your "
                "working, and keep four decimals."
            )
        )
        yield Block(DRAWING, lambda top, height: self._network(problem, top + height / 2))

        yield self._heading(1, _("Forward pass"))
        yield self._task(_("Find each unit's weighted sum, then its output."))
        yield self._forward_table(lines)

        yield self._heading(2, _("Error"))
        yield self._table([1], ["E = ½ (y₁ − d₁)² + ½ (y₂ − d₂)²"], [[lines[Name("E")]]])

        yield self._heading(3, _("Backward pass"))
        yield self._task(_("Start at the outputs, and work back to find each unit's δ = ∂E/∂u."))
        for layer, heads in (
            (3, ["∂E/∂y = y − d", "δ = ∂E/∂y · y · (1 − y)"]),
            (2, [_("∂E/∂z = Σ δ · w over the links leaving the unit"), "δ = ∂E/∂z · z · (1 − z)"]),
        ):
            rows = [[lines[Name(kind, layer, j)] for kind in ("dz", "delta")] for j in UNITS]
            yield self._table([1, 1], heads, rows)

    def _back(self, problem: Problem) -> Iterator[Block]:
        work, lines = problem.work, _lines(problem.work)
        yield self._heading(4, _("One step with momentum"))
        rates = _("The learning rate is η = {eta} and the momentum is μ = {mu}.")
        rates = rates.format(eta=written(problem.learning_rate), mu=written(problem.momentum))
        task = _(
            "The previous step is given as the velocity v. A weight's slope g is the δ at its end "
            "times the value at its start; a bias's slope is δ itself."
        )
        yield self.page.paragraph(rates if self.key else f"{rates} {task}")
        old_velocity = problem.net.copy(problem.velocity)
        rows: list[list[Cell]] = []
        for place in product((3, 2), UNITS, (1, 2, 0)):
            given = (
                _given(*weight(problem.net, *place)),
                written(weight(old_velocity, *place).value),
            )
            rows.append([*given, *(lines[Name(kind, *place)] for kind in ("dw", "v", "w"))])
        heads = ["w", "v", _("slope g = ∂E/∂w"), _("new v = μ v − η g"), _("new w = w + new v")]
        yield self._table([76, 40, 132, 158, 105], heads, rows, named=False)

        yield self._heading(5, _("The new error"))
        yield self._task(_("Go forwards again with the new weights and biases. E should fall."))
        again = lines  # a sheet shows their names alone, and those are the same
        if self.key:
            again = _lines(Walkthrough(work.updated, problem.x, problem.d, 0))
        yield self._forward_table(again, [work.steps[-1].line], headed=False)

        yield self._heading(6, _("Convolution"))
        yield self._task(
            _(
                "Slide the filter over the image, with stride 1 and no padding. At each place, add "
                "up the nine products and the bias. Then apply ReLU."
            )
        )
        yield from self._convolution(problem)
        if not (self.key or self.exam):
            yield Block(32, lambda top, height: self._stepper_call(problem, top))

    def _header(self, problem: Problem, number: int) -> Block:
        page, middle = self.page, WIDTH / 2
        title = _("Key: {title}").format(title=self.title) if self.key else self.title
        student = _("Student number: {student}").format(student=problem.student)

        def draw(top: float, height: float) -> None:
            page.text(LEFT, top + 7, title, BOLD, 14, room=RIGHT - LEFT - 70)
            place = _("page {number} of 2").format(number=number)
            page.text(RIGHT, top + 8, place, size=9, align=1, room=62)
            page.text(LEFT, top + 29, student, size=11, room=middle - LEFT - 10)
            if self.key and problem.seed:
                seed = _("Seed: {seed}").format(seed=problem.seed)
                page.text(RIGHT, top + 29, seed, size=11, align=1, room=RIGHT - middle)
            elif not self.key and number == 1:
                page.text(middle, top + 29, _("Name:"), size=11)
            page.patch(LEFT, top + 39, RIGHT - LEFT, 0.8, BLACK)

        return Block(46 if number == 1 else 38, draw)

    def _network(self, problem: Problem, middle: float) -> None:
        page = self.page
        xs = {layer: WIDTH / 2 + 177.5 * (layer - 2) for layer in (1, 2, 3)}
        ys = {1: middle - 42, 2: middle + 42}

        def label(x: float, y: float, text: str, size: float = 11) -> None:
            page.text(x, y, text, size=size, align=0.5)

        for layer, letter in enumerate("xzy", 1):
            label(xs[layer], middle, _("layer {number}").format(number=layer), 8.5)
            for j in UNITS:
                page.circles.append((xs[layer], ys[j], 17))
                label(xs[layer], ys[j], symbol(letter, j, layer=2 if letter == "z" else None), 12)
        for layer, j in product((2, 3), UNITS):
            bias = _given(*weight(problem.net, layer, j, 0))
            label(xs[layer], ys[j] - 28 if j == 1 else ys[j] + 28, bias)
            for i in UNITS:
                page.links.append((xs[layer - 1], ys[i], xs[layer], ys[j]))
                along = 0.5 if i == j else 0.71  # clear of the crossing
                x = xs[layer - 1] + along * (xs[layer] - xs[layer - 1])
                y = ys[i] + along * (ys[j] - ys[i])
                text = _given(*weight(problem.net, layer, j, i))
                across = width(text, PLAIN, 11) + 6
                page.patch(x - across / 2, y - 8, across, 16, WHITE)
                label(x, y, text)
        for j in UNITS:
            label(xs[1] - 50, ys[j], _given(symbol("x", j), problem.x[j - 1]))
            label(xs[3] + 45, ys[j], _given(symbol("d", j), problem.d[j - 1]))

    def _heading(self, number: int, text: str) -> Block:
        text = f"{number}. {text}"
        return Block(25, lambda top, height: self.page.text(LEFT, top + 16, text, BOLD, 11))

    def _task(self, text: str) -> Block:
        return self.page.paragraph("" if self.key else text)

    def _forward_table(
        self, lines: dict[Name, Line], *more: Sequence[Line], headed: bool = True
    ) -> Block:
        heads = [_("u = bias + Σ weight · input"), _("output = 1 / (1 + exp(−u))")]
        places = product((2, 3), UNITS)
        rows = [[lines[Name(kind, *place)] for kind in ("u", "z")] for place in places]
        return self._table([3, 2], heads if headed else [], [*rows, *more])

    def _table(
        self,
        shares: Sequence[float],
        heads: Sequence[str],
        rows: Sequence[Sequence[Cell]],
        *,
        named: bool = True,
    ) -> Block:
        """Return a table whose rows take the spare room. A short row's last cell fills it."""
        page, head = self.page, 17 if heads else 0
        xs = [LEFT + (RIGHT - LEFT) * x / sum(shares) for x in accumulate(shares, initial=0)]

        def draw(top: float, height: float) -> None:
            if heads:
                page.patch(LEFT, top, RIGHT - LEFT, head, PALE)
                page.grid([LEFT, RIGHT], [top, top + head])
            for (left, right), text in zip(pairwise(xs), heads, strict=False):
                page.text(left + 5, top + head / 2, text, room=right - left - 10)
            down = (height - head) / len(rows)
            for number, row in enumerate(rows):
                y, edges = top + head + number * down, [*xs[: len(row)], RIGHT]
                page.grid(edges, [y, y + down])
                for (left, right), cell in zip(pairwise(edges), row, strict=True):
                    self._cell(cell, left + 5, right - 5, y + down / 2, down, named)

        return Block(head + 20 * len(rows), draw, stretch=len(rows))

    def _cell(
        self, cell: Cell, left: float, right: float, y: float, down: float, named: bool
    ) -> None:
        page, room = self.page, right - left
        if isinstance(cell, str):
            page.text(left, y, cell, room=room)
            return
        name = f"{cell.quantity.symbol} = " if named else ""
        if not self.key:
            page.text(left, y, name.rstrip(), size=11)
            return
        working = (name + cell.numbers).removesuffix(cell.result)
        size = SIZE if down > 28 else 8.5
        page.text(left, y - 0.6 * size, working, size=size, room=room)
        page.text(right, y + 0.65 * size, cell.result, BOLD, size + 0.5, align=1)

    def _convolution(self, problem: Problem) -> Iterator[Block]:
        page, given = self.page, problem.convolution
        u, bias = given.feature_map, _("bias b = {b}").format(b=written(given.layer.b[0]))
        if self.key:
            sums = [
                f"{line.quantity.symbol} = {line.numbers.replace(' · ', '·')} = {line.result}"
                for line in given.lines()
            ]

            def working(top: float, height: float) -> None:
                for row, text in enumerate(sums):
                    page.text(LEFT, top + 5 + 10 * row, text, size=8.5)

            yield Block(10 * len(sums) + 2, working)

        square, blank = 14 if self.key else SQUARE, not self.key

        def squares(top: float, height: float) -> None:
            self._matrix(LEFT, top, square, _("image"), given.image)
            self._matrix(LEFT + 122, top, square, _("filter"), given.filter)
            page.text(LEFT + 122, top + 16 + 3.7 * square, bias, room=85)
            large = square * 5 / 3
            self._matrix(RIGHT - 250, top, large, _("feature map u"), u, blank=blank)
            self._matrix(RIGHT - 115, top, large, "ReLU: max(0, u)", relu(u), blank=blank)

        yield Block(16 + 5 * square, squares)

    def _matrix(
        self, left: float, top: float, side: float, name: str, values: Array, blank: bool = False
    ) -> None:
        self.page.text(left, top + 7, name, room=115)
        edges = [side * n for n in range(len(values) + 1)]
        self.page.grid([left + edge for edge in edges], [top + 16 + edge for edge in edges])
        if not blank:
            for (row, column), value in np.ndenumerate(values):
                x, y = left + side * (column + 0.5), top + 16 + side * (row + 0.5)
                self.page.text(x, y, written(value), size=min(11, 0.6 * side), align=0.5)

    def _stepper_call(self, problem: Problem, top: float) -> None:
        words = _("To check parts 1 to 5 step by step, run this in a notebook of the course:")
        self.page.text(LEFT, top + 15, words, size=9)
        self.page.text(LEFT, top + 28, f"import nnlib as nn; {problem.call}", CODE, 9.5)


def _lines(work: Walkthrough) -> dict[Name, Line]:
    return {step.name: step.line for step in work.steps if step.stage != "check"}


def _given(name: str, value: float) -> str:
    return f"{name} = {written(float(value))}"
