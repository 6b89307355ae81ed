"""Noticing that run.json was edited, so that stored games are never shown under other rules."""

import json
from collections.abc import Iterator
from typing import Any

from sim.runner.match import digest

SEAL = "seal"
_MOST_TOLD = 3


class Edited(ValueError):
    """The message says what in run.json is not as it was written."""


def sealed(data: dict[str, Any]) -> dict[str, Any]:
    """As it will be read back, with a checksum of its values. Spacing and the order of keys do not count."""
    plain = json.loads(json.dumps(data, ensure_ascii=False).encode("utf-8", "replace"))
    return {**plain, SEAL: digest(plain)}


def seal_holds(data: object) -> bool:
    return isinstance(data, dict) and data.get(SEAL) == digest({key: data[key] for key in data if key != SEAL})


def describe_edits(written: object, found: object) -> str:
    edits = list(_differences(written, found, ""))
    more = f"; and {len(edits) - _MOST_TOLD} more" if len(edits) > _MOST_TOLD else ""
    return "; ".join(edits[:_MOST_TOLD]) + more


def _differences(written: object, found: object, path: str) -> Iterator[str]:
    if isinstance(written, dict) and isinstance(found, dict):
        for key in written | found:
            place = below(path, key)
            if key in written and key in found:
                yield from _differences(written[key], found[key], place)
            else:
                yield f"{place} {'is missing' if key in written else 'was added'}"
    elif isinstance(written, list) and isinstance(found, list):
        if len(written) != len(found):
            yield f"{path} had the length {len(written)} and now has {len(found)}"
        else:
            for number, pair in enumerate(zip(written, found, strict=True)):
                yield from _differences(*pair, f"{path}[{number}]")
    elif json.dumps(written) != json.dumps(found):
        yield f"{path or 'its content'} was {shown(written)} and is now {shown(found)}"


def below(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 60 else f"{text[:57]}..."
