"""Formulas written out so that a pocket calculator, given the operands shown, agrees."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

DIGITS = 6  # decimals of a result; a number of 10 or more keeps as many digits in all
MOST_DIGITS = 15
NEEDLESS_BRACKETS = re.compile(r"(^|\(|, )\((−[\d.e+]+)\)(?!²)")  # no operator stands before them


class Quantity(NamedTuple):
    symbol: str
    value: float


class Formula(NamedTuple):
    """How a formula is written, with a field for each operand, and what keying it in gives."""

    text: str
    keyed_in: Callable[..., float]


@dataclass(frozen=True)
class Line:
    """One line of working. Its result is given; the formula only decides the digits to show."""

    quantity: Quantity
    formula: Formula
    operands: tuple[Quantity, ...]

    @property
    def symbols(self) -> str:
        """The right-hand side in symbols."""
        return self.formula.text.format(*(operand.symbol for operand in self.operands))

    @property
    def numbers(self) -> str:
        """The right-hand side in numbers, with more digits than usual if the result needs them."""
        wanted = rounded(self.quantity.value)
        for digits in range(DIGITS, MOST_DIGITS + 1):
            shown = [float(rounded(operand.value, digits)) for operand in self.operands]
            if rounded(self.formula.keyed_in(*shown)) == wanted:
                break
        texts = [written(operand.value, digits) for operand in self.operands]
        text = self.formula.text.format(*(f"({t})" if t[0] == "−" else t for t in texts))
        return NEEDLESS_BRACKETS.sub(r"\1\2", text)

    @property
    def result(self) -> str:
        return written(self.quantity.value)

    def __str__(self) -> str:
        sides = self.quantity.symbol, self.symbols, self.numbers, self.result
        return " = ".join(dict.fromkeys(sides))


def rounded(value: float, digits: int = DIGITS) -> Decimal:
    """Round as at school, with a half going away from zero."""
    clean = _clean(value, max(digits, 13))
    last_place = max(0, clean.adjusted()) - digits
    return clean.quantize(Decimal(1).scaleb(last_place), ROUND_HALF_UP)


def written(value: float, digits: int = DIGITS) -> str:
    """Write 0.15 as it is, but keep the zeros of 0.150000 where digits have been rounded away."""
    shown = rounded(value, digits)
    if math.isclose(shown, value, rel_tol=1e-14):
        shown = shown.normalize()
    return format(shown, "zf" if shown.adjusted() <= digits else "e").replace("-", "−")


def _clean(value: float, digits: int) -> Decimal:
    """Drop the binary noise that makes 0.1·0.35 a hair less than 0.035."""
    return Decimal(format(value, f".{digits}f" if abs(value) < 1 else f".{digits}e"))
