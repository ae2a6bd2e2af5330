"""A number's digits in the places of a format: decimal, scientific, or a fraction."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

Tokens = tuple[str, ...]

_PLACES = frozenset("0#?")
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)
# In the first characters of the tokens: the whole part, the numerator and the denominator.
_FRACTION = re.compile(r"(?:([0#?,]+)([^0#?/]+))?([0#?]+) */ *([1-9]\d*|[0#?]+)")


def general(number: float) -> str:
    return f"{number:.15g}".upper()


def literal(token: str) -> str:
    """What a token that stands for no digit shows."""
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": " ", "[": ""}.get(token[0], token)


def figure(number: float, tokens: Tokens) -> str:
    """A number that is not negative, in one section of a format."""
    places = [index for index, token in enumerate(tokens) if token in _PLACES]
    if not places:
        return "".join(general(number) if t.lower() == "general" else literal(t) for t in tokens)
    first, end = places[0], places[-1] + 1
    exact = Decimal(general(number)).scaleb(2 * tokens.count("%"))
    if fraction := _FRACTION.search("".join(token[0] for token in tokens)):
        first, end = fraction.span()
        text = _fraction(Fraction(exact), fraction, _literals(tokens[slice(*fraction.span(2))]))
        return _literals(tokens[:first]) + text + _literals(tokens[end:])
    first -= tokens[first - 1 : first] == (".",)
    while tokens[end : end + 1] == (",",):
        exact, end = exact.scaleb(-3), end + 1
    core = tuple(token for token in tokens[first:end] if token != ",")
    if marks := [index for index, token in enumerate(core) if token.lower() in ("e+", "e-")]:
        text = _scientific(exact, core[: marks[0]], core[marks[0] :])
    else:
        text = _decimal(exact, core, grouped="," in tokens[first : places[-1]])
    return _literals(tokens[:first]) + text + _literals(tokens[end:])


def _literals(tokens: Tokens) -> str:
    return "".join(map(literal, tokens))


def _rounded(number: Decimal, core: Tokens) -> Decimal:
    decimals = sum(token in _PLACES for token in core[_point(core) :])
    return _EXACT.quantize(number, Decimal(1).scaleb(-decimals))


def _point(core: Tokens) -> int:
    return core.index(".") if "." in core else len(core)


def _decimal(number: Decimal, core: Tokens, grouped: bool = False) -> str:
    point = _point(core)
    whole, _, part = f"{_rounded(number, core):f}".partition(".")
    whole = whole.lstrip("0").zfill(core[:point].count("0"))
    part = part.rstrip("0").ljust(core[point:].count("0"), "0")
    if grouped and whole:
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)
    else:
        # Digits fill their places from the right, around the dashes of a telephone number.
        digits, filled = list(whole), []
        for token in reversed(core[:point]):
            filled += (digits and [digits.pop()]) if token in _PLACES else [literal(token)]
        whole = "".join((*digits, *reversed(filled)))
    return f"{whole}.{part}" if part else whole


def _scientific(number: Decimal, mantissa: Tokens, exponent: Tokens) -> str:
    """With several places before the point, the power is a multiple of their count."""
    step = max(sum(token in _PLACES for token in mantissa[: _point(mantissa)]), 1)
    power = number.adjusted() // step * step if number else 0
    if _rounded(number.scaleb(-power), mantissa) >= 10**step:
        power += step
    letter, always_signed = exponent[0][0], exponent[0][1] == "+"
    sign = "-" if power < 0 else "+" * always_signed
    digits = _decimal(number.scaleb(-power), mantissa) or "0"
    return f"{digits}{letter}{sign}{abs(power):0{exponent.count('0')}}"


def _fraction(number: Fraction, shape: re.Match[str], between: str) -> str:
    whole_places, _, _, denominator_places = shape.groups()
    if denominator_places[0] in _PLACES:
        numerator, denominator = _convergent(number, 10 ** len(denominator_places) - 1)
    else:  # Eighths stay eighths, as in 4/8.
        denominator = int(denominator_places)
        numerator = int(number * denominator + Fraction(1, 2))
    if not whole_places:
        return f"{numerator}/{denominator}"
    whole, numerator = divmod(numerator, denominator)
    digits = f"{whole:,}" if "," in whole_places else str(whole)
    if not numerator:
        return digits
    part = f"{numerator}/{denominator}"
    return f"{digits}{between or ' '}{part}" if whole or "0" in whole_places else part


def _convergent(number: Fraction, largest: int) -> tuple[int, int]:
    """The last step of the continued fraction whose denominator fits. Excel shows no nearer one."""
    before, last = (0, 1), (1, 0)
    while True:
        whole, rest = divmod(number, 1)
        step = whole * last[0] + before[0], whole * last[1] + before[1]
        if step[1] > largest:
            return last
        if not rest:
            return step
        before, last, number = last, step, 1 / rest
