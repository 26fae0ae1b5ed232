"""Numbers and symbols as the lessons write them, in plain text that draws quickly."""

_LOW = str.maketrans("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ")
_HIGH = str.maketrans("0123456789()-−T", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁻⁻ᵀ")


def subscript(text: object) -> str:
    """Lower the digits of a text."""
    return str(text).translate(_LOW)


def superscript(text: object) -> str:
    """Raise the digits and brackets of a text."""
    return str(text).translate(_HIGH)


def symbol(letter: str, *indices: int, layer: int | None = None) -> str:
    """`symbol("w", 2, 1, layer=3)` is w₂₁⁽³⁾."""
    above = "" if layer is None else superscript(f"({layer})")
    return letter + subscript("".join(map(str, indices))) + above


def number(value: float, digits: int = 2) -> str:
    """Write a number with a true minus sign, and never as −0."""
    form = f"z.{digits}f" if abs(value) < 1e6 else ".1e"
    return format(value, form).replace("-", "−")


def factor(value: float, digits: int = 2) -> str:
    """Write a number for use inside a formula: in brackets if it is negative."""
    text = number(value, digits)
    return f"({text})" if text.startswith("−") else text
