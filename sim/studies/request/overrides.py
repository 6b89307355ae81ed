"""Whether what --set asked for holds in every variant: a study's own variations are applied after it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sim.config import Config, differences, normalise
from sim.config.errors import Problems
from sim.config.reading.interpreting import read_sets


class Override(NamedTuple):
    text: str  # KEY=VALUE, as typed
    replaced: bool  # some variant has another value there

    @property
    def changes_game(self) -> bool:
        return any(key[0] != "bots" for key in _keys(self.text))


def overrides(sets: Sequence[str], present: Config, variants: Iterable[Config]) -> list[Override]:
    """Those of `sets` that change the game or a bot. The name and the `run` section speak for themselves."""
    keys = {text: [key for key in _keys(text) if key[0] not in ("name", "description", "run")] for text in sets}
    if not any(keys.values()):
        return []
    varied = {_parts(key) for variant in variants for key in differences(variant, present)}
    return [
        Override(text, any(key[: len(other)] == other[: len(key)] for key in ours for other in varied))
        for text, ours in keys.items()
        if ours
    ]


def with_override_note(config: Config, sets: Sequence[str]) -> Config:
    """A file's description is of the file, so it gains a word on what --set has made of that."""
    if (
        not config.description
        or not any(each.changes_game for each in overrides(sets, config, ()))
        or any(("description",) in _keys(text) for text in sets)
    ):
        return config
    return replace(config, description=f"{config.description.rstrip()} Here it is changed by --set.")


def renames(sets: Sequence[str]) -> bool:
    return any(("name",) in _keys(text) for text in sets)


def _keys(text: str) -> list[tuple[str, ...]]:
    return [_parts(".".join(key)) for key in read_sets([text], Problems()).values]


def _parts(dotted: str) -> tuple[str, ...]:
    return tuple(map(normalise, dotted.split(".")))
