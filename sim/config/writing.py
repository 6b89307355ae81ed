"""Configs as YAML text for people to keep and edit."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sim.config.export import dict_to_write, to_dict
from sim.config.limits import DEFAULT_GAME
from sim.config.loading import change, load, load_builtin
from sim.config.model import Config
from sim.config.reading.files import lasting_name, locate
from sim.config.schema.catalogue import Key
from sim.config.schema.paths import is_removable

_NEEDS_NO_QUOTES = re.compile(r"[^\W_]([\w@+. -]*[\w.])?")
# What YAML refuses or takes for a line's end, and what would reorder or hide in the line. `isprintable` would add the
# joiners within an emoji, and every emoji that is newer than this Python.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


def to_yaml(config: Config, *, name: str | None = None, description: str | None = None) -> str:
    """A file that extends the config's built-in and holds only what differs from it."""
    labels = {"name": name, "description": description}
    labelled = change(config, {key: text for key, text in labels.items() if text is not None})
    return yaml_extending(labelled, load_builtin(config.builtin), lasting_name(config.builtin))


def yaml_extending(config: Config, parent: Config, extends: str) -> str:
    """A file that holds only what differs from the parent, which it names as `extends`."""
    data, labels = dict_to_write(config, parent), ("name", "description")
    lines = [f"{key}: {yaml_scalar(data[key])}" for key in labels if data[key]]
    lines.append(f"extends: {yaml_scalar(extends)}")
    lines += yaml_lines(
        _changed({key: data[key] for key in data if key not in labels}, dict_to_write(parent, parent)), ""
    )
    return "\n".join(lines) + "\n"


def _changed(data: dict[str, Any], parent: dict[str, Any], section: Key = ()) -> dict[str, Any]:
    changed: dict[str, Any] = {key: None for key in parent if key not in data and is_removable((*section, key))}
    for key, value in data.items():
        if key not in parent or value != parent[key]:
            both_sections = isinstance(value, dict) and isinstance(parent.get(key), dict)
            changed[key] = _changed(value, parent[key], (*section, key)) if both_sections else value
    return changed


def yaml_lines(data: dict[str, Any], indent: str) -> Iterator[str]:
    for key, value in data.items():
        label = f"{indent}{yaml_scalar(key)}:"
        if isinstance(value, dict):
            yield label
            yield from yaml_lines(value, indent + "  ")
        elif isinstance(value, list):
            yield f"{label} {yaml_flow(value)}"
        elif isinstance(value, str) and value.endswith("\n"):
            yield f"{label} |"
            yield from (f"{indent}  {row}" for row in value.splitlines())
        else:
            yield f"{label} {yaml_scalar(value)}"


def yaml_flow(value: object) -> str:
    """On one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{yaml_scalar(key)}: {yaml_flow(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(yaml_flow, value))}]" if isinstance(value, list) else yaml_scalar(value)


def yaml_scalar(value: object) -> str:
    if value is None:
        return "null"
    if not isinstance(value, str):
        return str(value).lower()
    if _NEEDS_NO_QUOTES.fullmatch(value):
        return value
    return '"' + "".join(map(_escaped, value)) + '"'


def _escaped(char: str) -> str:
    if char in '"\\\n':
        return "\\n" if char == "\n" else "\\" + char
    return f"\\U{ord(char):08x}" if _UNSAFE.match(char) else char


def starter(name: str, extends: str = DEFAULT_GAME, folder: Path = Path()) -> str:
    """A new config that changes no rule yet, with the common changes as comments. It is to be saved in `folder`."""
    parent = change(load(extends), {}, name=name)
    is_builtin = locate(extends, Path()).builtin
    data = to_dict(parent)
    return _STARTER.format(
        name=yaml_scalar(parent.name),
        extends=lasting_name(parent.builtin) if is_builtin else yaml_scalar(_seen_from(folder, extends)),
        pile=", ".join(f"{count} {token}" for token, count in parent.tokens.items()),
        captures=str(data["win"]["captures"]).replace("'", ""),
        bots=" and ".join(dict.fromkeys(parent.run.bots)),
    )


def _seen_from(folder: Path, path: str) -> str:
    """A relative path stays relative, so that the two files can move together."""
    if Path(path).is_absolute():
        return Path(path).as_posix()
    try:
        return Path(os.path.relpath(Path(path).resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return Path(path).resolve().as_posix()


_STARTER = """\
# A variant of Little Big Fish. Write only what differs from the config that it extends.
# A line that begins with # is a comment. To use an example, delete the # and the space after it.
# `lbf check` on this file shows how it was read.

name: {name}
description: Say here what you want to find out.
extends: {extends}

# The pile. It now holds {pile}.
# tokens.fisherman: 4
# tokens.spin: 0

# A token of your own: what it does, and how many there are.
# token_effects.shark: [hook_enemy, end_turn]
# tokens.shark: 1

# The captures that win, now {captures}. For a handicap, write {{first: 5, second: 4}} in place of the number.
# win.captures: 4

# A shorter first turn for the first player.
# turn.opening_steps: 1

# A larger board.
# board.layout: |
#   blue red yellow
#   green blue red
#   yellow green blue

# A space of your own, with a letter, and a tile that has it. Here small fish are safe.
# spaces.seaweed: {{symbol: H, open_to: [small], shelter: true}}
# board.tiles.red: |
#   . P .
#   H B W
#   . ? .

# Big fish that are slow, and count double when they are eaten.
# sizes.big: {{cost: 2, worth: 2}}

# A house rule: when it is judged, what must hold, and what then happens.
# house_rules.second_wind:
#   when: turn_start
#   if: {{behind_by: 2}}
#   do: [extra_step]

# How many games are played.
# run.games: 20000

# Who plays, now {bots}. The club first learns each new variant, in about a minute.
# tactician starts at once, but its figures are partly about its own habits. `lbf list` shows the other bots.
# run.bots: tactician
"""
