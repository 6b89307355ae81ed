"""Typed keys to the schema's keys, with a useful guess when there is none."""

import re
from collections.abc import Iterable
from functools import cache

from sim.config.errors import Invalid, quoted
from sim.config.model import SEATS, STANDARD_TOKENS
from sim.config.schema.catalogue import ANY_NAME, Key
from sim.config.schema.paths import CHILDREN, SETTINGS, is_boxed_space, is_invention, pattern_of
from sim.config.schema.unsupported import other_idea, synonym
from sim.config.spelling import nearest, normalise


def descend(parent: Key, typed: str) -> Key:
    """The key that `typed`, which may be dotted, names under `parent`. Its parts are normalised."""
    key = parent
    for part in typed.split("."):
        children = CHILDREN.get(pattern_of(key), {})
        name = normalise(part)
        if not name or (name not in children and ANY_NAME not in children):
            raise _unknown(key, part, children)
        key = (*key, name)
    return key


def run_together(text: str) -> Invalid | None:
    """The mistake, if a key and its value were typed as one word."""
    if found := re.match(r"([\w. -]{1,60}?) ?[:=\uff1a]\s*(\S+)", text):
        cause = f"{quoted(text)} is not a key with a value."
        return Invalid(cause, f"Put a colon and a space between them: '{found[1]}: {found[2][:40]}'.")
    return None


def _unknown(parent: Key, part: str, siblings: Iterable[str]) -> Invalid:
    name, cause = normalise(part), f"unknown key {quoted(part)}."
    if mistake := run_together(part):
        return mistake
    if not part.strip():
        return Invalid("a key, or a part of it, is empty.", "Write it as in win.captures, with single dots.")
    if not siblings and name in SEATS:
        return Invalid(f"{'.'.join(parent)} is the same for both seats.", "Give it one value.")
    if not siblings:
        return Invalid(cause, f"{'.'.join(parent)} takes a value, not further keys. A name cannot hold a dot.")
    if name in SEATS and (per_seat := [each for each in siblings if _is_per_seat((*parent, each))]):
        return Invalid(cause, f"The seat comes last, as in {'.'.join((*parent, per_seat[0], name))}.")
    if is_boxed_space(parent) and name in CHILDREN["spaces", ANY_NAME]:
        kind = parent[1]
        other = f"Give yours another name, or add to this one by a house rule with 'if: {{on: {kind}}}'."
        return Invalid(
            f"{quoted(kind)} is a built-in kind of space and cannot be redefined: it takes only {', '.join(siblings)}.",
            "How often it feeds is set by rules.plankton." if name == "uses" else other,
        )
    if close := synonym(pattern_of(parent), name):
        return Invalid(cause, f"Did you mean '{close}'?")
    if is_invention(parent) and name in ("name", "description"):
        return Invalid(cause, "Its key is its name, and reports describe it themselves. Write remarks after a #.")
    if parent and name in CHILDREN[()]:
        return Invalid(cause, f"It is no part of {'.'.join(parent)}: write it at the top level, with no indentation.")
    if close := nearest(part, siblings, cutoff=0.9):
        return Invalid(cause, f"Did you mean '{close}'?")
    if found := [key for key in _nearby(parent) if key.rpartition(".")[2] == name]:
        return Invalid(cause, f"Did you mean {' or '.join(map(quoted, found))}? Check its section and its indentation.")
    if idea := other_idea(part, name):
        return idea
    # A guess has to be close: an unrelated key, offered as the spelling, sends the designer the wrong way.
    if close := nearest(part, siblings, cutoff=0.72) or _misplaced(parent, part):
        return Invalid(cause, f"Did you mean '{close}'?")
    own = " A rule of your own goes under house_rules." if parent in (("rules",), ("win",), ("turn",)) else ""
    return Invalid(cause, f"Choose from: {', '.join(siblings)}.{own}")


def _misplaced(parent: Key, part: str) -> str | None:
    """A misspelt key of another section, or one with another mark in place of its dot."""
    by_last_part = {key.rpartition(".")[2]: key for key in reversed(_nearby(parent))}
    close = nearest(part, by_last_part, cutoff=0.85)
    return by_last_part[close] if close else nearest(".".join((*parent, part)), _everywhere(), cutoff=0.88)


def _nearby(parent: Key) -> list[str]:
    """The keys that may have strayed here. Those deep in another section, such as a bot's `capture`, have not."""
    keys = [key for key in _everywhere() if "NAME" not in key or not parent or key.startswith(f"{parent[0]}.")]
    keys = [key for key in keys if not is_boxed_space(tuple(key.split(".")))]
    return list(dict.fromkeys(re.sub(r"^sizes\.\w+\.", "sizes.SIZE.", key) for key in keys))


def _is_per_seat(key: Key) -> bool:
    return key in SETTINGS and SETTINGS[key].per_seat


def keys_named(name: str) -> list[str]:
    """Where a key of this name does belong."""
    return [key for key in _everywhere() if key.rpartition(".")[2] == name]


@cache
def _everywhere() -> list[str]:
    patterns = [pattern for pattern in {**SETTINGS, **CHILDREN} if pattern and pattern[-1] not in (ANY_NAME, *SEATS)]
    dotted = [".".join(pattern).replace(ANY_NAME, "NAME") for pattern in patterns]
    return dotted + [f"tokens.{name}" for name in STANDARD_TOKENS]
