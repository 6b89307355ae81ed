"""The record that `lbf play` keeps: an ordinary sheet, whose rows also hold their moves and their rules."""

import json
from dataclasses import replace

from sim.config import Config, ConfigError, builtin_names, from_dict
from sim.config.export import dict_to_carry
from sim.playtest_sheets.entries import Entry


def rules_cell(config: Config) -> str:
    """The whole config, so that a game outlives changes to its file."""
    return json.dumps({"builtin": config.builtin, "config": dict_to_carry(config)}, separators=(",", ":"))


def recorded_config(entry: Entry) -> Config:
    try:
        data = json.loads(entry.rules or "")
        builtin = data["builtin"] if data["builtin"] in builtin_names() else "base"
        return replace(from_dict(dict(data["config"])), builtin=builtin)
    except (ValueError, TypeError, KeyError, RecursionError):
        mend = "Restore the cell, or empty it and name the game's config."
        raise ConfigError.of(
            entry.place.problem("rules", "these are not the rules that lbf play wrote.", mend)
        ) from None
