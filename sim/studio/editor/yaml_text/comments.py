"""A comment stays with the line that it is about. If that line goes, it is commented out where it stands."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple


class Line(NamedTuple):
    code: str
    comment: str  # with the spaces before it


def commented_out(lines: Sequence[Line], indent: str) -> list[str]:
    """Below `indent`, the lines keep their own shape."""
    return [
        f"{indent}# {code.removeprefix(indent)}{comment}" if code else comment and indent + comment.lstrip()
        for code, comment in lines
    ]


def carried_over(old: Sequence[Line], new: Sequence[str], indent: str, are_rows: bool) -> list[str]:
    """The new lines with the comments of the old. Rows are the same by their number, and other lines by their words."""
    coded = [number for number, line in enumerate(old) if line.code]
    if are_rows:
        places = dict(zip(coded, range(len(new)), strict=False))
    else:
        matcher = SequenceMatcher(None, [old[each].code.strip() for each in coded], [each.strip() for each in new])
        places = {coded[a + n]: b + n for a, b, size in matcher.get_matching_blocks() for n in range(size)}
    lines: list[str] = []
    done = 0
    for number, line in enumerate(old):
        place = places.get(number if line.code else next((each for each in coded if each > number), -1))
        if place is not None:
            lines, done = [*lines, *new[done:place]], max(done, place)
        if number in places:
            lines.append(new[done] + line.comment)
            done += 1
        elif line.comment:
            lines += commented_out([Line(line.code.strip(), line.comment)], indent)
    return [*lines, *new[done:]]
