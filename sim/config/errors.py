"""How bad input is told: where, which key, the cause and the mend."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_MOST_PROBLEMS = 100  # past this, the file is hardly a config
# An emoji that is newer than this Python, and the joiner within one, are not printable to it.
_EMOJI_PART = re.compile(r"[\U0001f000-\U0001faff]|(?<=[\U0001f000-\U0001faff\ufe0f])\u200d")


class Where(NamedTuple):
    source: str  # a file or a flag; empty for values passed in Python
    line: int | None = None

    def __str__(self) -> str:
        return self.source if self.line is None else f"{self.source}, line {self.line}"


class Problem(NamedTuple):
    where: Where
    key: str
    cause: str
    mend: str

    def __str__(self) -> str:
        place = [part for part in (str(self.where), shorten(self.key, 100)) if part]
        return printable(": ".join([*place, f"{self.cause} {self.mend}".strip()]))


class ConfigError(ValueError):
    """Bad input. The text tells every mistake that was found; `problems` holds them one by one."""

    def __init__(self, message: str = "", problems: Sequence[Problem] = ()) -> None:
        super().__init__(message)
        self.problems = tuple(problems)

    @classmethod
    def of(cls, *problems: Problem) -> "ConfigError":
        if len(problems) == 1:
            return cls(str(problems[0]), problems)
        count = f"{len(problems)} mistakes" if len(problems) < _MOST_PROBLEMS else f"The first {len(problems)} mistakes"
        return cls("\n".join([f"{count}:", *(f"- {problem}" for problem in problems)]), problems)


class Invalid(Exception):
    """One bad value. Whoever catches it knows the file and the key."""

    def __init__(self, cause: str, mend: str = "", line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.mend, self.line = cause, mend, line

    def at(self, where: Where, key: str = "") -> Problem:
        return Problem(Where(where.source, self.line or where.line), key, self.cause, self.mend)


class Problems:
    """Gathers mistakes, so that all are told at once."""

    def __init__(self) -> None:
        self._found: list[Problem] = []

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, *problems: Problem) -> None:
        for problem in problems:
            if problem not in self._found:
                self._found.append(problem)
            if len(self._found) >= _MOST_PROBLEMS:
                self.raise_any()

    def raise_any(self) -> None:
        if self._found:
            sources = list(dict.fromkeys(problem.where.source for problem in self._found))
            ordered = sorted(self._found, key=lambda found: (sources.index(found.where.source), found.where.line or 0))
            raise ConfigError.of(*ordered) from None


def shorten(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def quoted(text: str) -> str:
    return f"'{shorten(text)}'"


def printable(text: str) -> str:
    """Spell out invisible characters: they may be the very mistake, and must not steer a terminal."""
    return "".join(
        char if char.isprintable() or _EMOJI_PART.match(text, at) else ascii(char)[1:-1] for at, char in enumerate(text)
    )
