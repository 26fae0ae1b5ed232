"""A pocket calculator, to check the working that is shown to students."""

import re
from decimal import ROUND_HALF_UP, Decimal, localcontext


def keyed_in(text):
    """Work out a displayed formula in decimal arithmetic, knowing nothing but its text."""
    for shown, typed in {"−": "-", "·": "*", "½": "0.5", "²": "**2"}.items():
        text = text.replace(shown, typed)
    keys = {
        "D": Decimal,
        "exp": Decimal.exp,
        "tanh": lambda u: 1 - 2 / ((2 * u).exp() + 1),
        "sign": lambda z: z.compare(0),
    }
    with localcontext(prec=60, Emax=10**15):
        return eval(re.sub(r"\d[\d.]*(e\+\d+)?", r"D('\g<0>')", text), keys)


def assert_calculator_agrees(numbers, result):
    shown = Decimal(result.replace("−", "-"))
    last_digit = Decimal(1).scaleb(max(0, shown.adjusted()) - 6)
    assert keyed_in(numbers).quantize(last_digit, ROUND_HALF_UP) == shown, f"{numbers} = {result}"
