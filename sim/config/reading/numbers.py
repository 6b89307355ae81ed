"""Numbers from text, for files and flags alike. What could be read in two ways is refused."""

import re
from decimal import Decimal

from sim.config.errors import ConfigError, Invalid, Where, quoted
from sim.config.spelling import unquoted, visible

_NUMBER = re.compile(r"[+-]?(\d+(_\d+)*(\.\d*)?|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,'\s]\d{3})+")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")
_LONGEST = 40


def whole_number(text: str | int, what: str, low: int, high: int) -> int:
    """Read a flag's value as a file's would be read. `what` names the flag in the ConfigError."""
    try:
        return read_whole(str(text), low, high)
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(what))) from None


def number(text: str | float, what: str, low: float, high: float) -> float:
    """Like `whole_number`, with fractions."""
    try:
        return read_number(str(text), low, high)
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(what))) from None


def read_whole(text: str, low: int, high: int) -> int:
    mend = f"Write a whole number from {low:_} to {high:_}."
    value = read_any_whole(text, mend)
    _check_range(text, value, low, high, mend)
    return value


def read_any_whole(text: str, mend: str) -> int:
    text = _bare(text)
    if _GROUPED.fullmatch(text):
        raise _ambiguous(text)
    value = _decimal(text, "whole number", mend)
    if value != value.to_integral_value():
        raise Invalid(f"{quoted(text)} is not a whole number.", mend)
    return int(value)


def read_number(text: str, low: float, high: float) -> float:
    text = _bare(text)
    mend = f"Write a number from {low:g} to {high:g}."
    if len(text) <= _LONGEST and _GROUPED.fullmatch(text) and int(re.sub(r"\D", "", text)) <= high:
        raise _ambiguous(text)
    if len(text) <= _LONGEST and _DECIMAL_COMMA.fullmatch(text):
        raise Invalid(f"{quoted(text)} has a comma.", f"Write a fraction with a point: {text.replace(',', '.')}.")
    if text.endswith("%"):
        raise Invalid(f"{quoted(text)} is a percentage.", f"{mend} A share of 5% is 0.05.")
    value = float(_decimal(text, "number", mend)) + 0.0  # the sum turns -0.0 into 0.0
    _check_range(text, value, low, high, mend)
    return value


def _bare(text: str) -> str:
    return unquoted(visible(text)).strip().replace("\u2212", "-")


def _decimal(text: str, kind: str, mend: str) -> Decimal:
    if not text:
        raise Invalid("the value is missing.", mend)
    if not _NUMBER.fullmatch(text):
        raise Invalid(f"{quoted(text)} is not a {kind}.", mend)
    if len(text) > _LONGEST:
        raise Invalid(f"{quoted(text)} is past the limit of {_LONGEST} digits.", mend)
    if text.startswith("+"):
        raise Invalid(
            f"{quoted(text)} is ambiguous: it may mean {text[1:]}, or {text[1:]} more.",
            "Write the total, without a sign.",
        )
    return Decimal(text.replace("_", ""))


def _ambiguous(text: str) -> Invalid:
    digits = re.sub(r"\D", "", text[:_LONGEST])
    return Invalid(
        f"{quoted(text)} is ambiguous: the mark may set off thousands or a fraction.",
        f"If you mean {digits}, write it so, with digits only.",
    )


def _check_range(text: str, value: float, low: float, high: float, mend: str) -> None:
    if value < low:
        raise Invalid(f"{quoted(text)} is too small: the least is {low:,}.", mend)
    if value > high:
        raise Invalid(f"{quoted(text)} is past the limit of {high:,}.", mend)
