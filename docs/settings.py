"""Writes configs/base.yaml and docs/settings.md from the catalogue of settings: python -m docs.settings"""

import textwrap
from pathlib import Path

from sim.config import SIZES, differences, load, to_dict
from sim.config.reading.readers import Number, OneOf, Whole
from sim.config.schema.catalogue import CATALOGUE, SECTIONS, Setting

ROOT = Path(__file__).parents[1]

_OPENING = """\
# Little Big Fish by the publisher's short rule summary, with every setting spelled out.
# A file without `extends` starts from this one. The boxed game is retail, which `lbf new NAME` starts from.
#
# A setting marked "per seat" takes one value, or one for each player: {first: 5, second: 4}.

version: 1
name: base
description: The game by the publisher's short rule summary.
"""
_EXAMPLES = {
    "board.turns": "red: [0, 180]  # the only turns that this tile may be dealt",
    "spaces": "seaweed: {symbol: H, open_to: [small], shelter: true}",
    "marks": "netted: {stuck: true, lasts: turn}",
    "house_rules": "second_wind: {when: turn_start, if: {behind_by: 2}, do: [extra_step]}",
    "bots": "sloppy: {kind: tactician, mistakes: 0.05}",
}
_TAKES = {"switch": "`true` or `false`"} | {
    listed: f"a list of {listed}" for listed in ("tiles", "names", "turns", "sizes", "effects")
}
_PAGE_OPENING = """\
# Every setting

[configs.md](configs.md) explains how to write these. [rules.md](rules.md) and [inventing.md](inventing.md) give the
rules that they stand for. `NAME` is a name that you choose, and `SIZE` is `small`, `medium`, `big` or `huge`. A setting
marked "per seat" also takes `{first: ..., second: ...}`. `lbf list` shows the effects, and the conditions that go
under a house rule's `if`. The defaults are those of `retail`, the boxed game.

`python -m docs.settings` writes this page and configs/base.yaml from `sim/config/schema/catalogue.py`.
"""


def _value(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(str, value))}]"
    return "null" if value is None else str(value).lower()


def _comment(setting: Setting, indent: str) -> list[str]:
    text = setting.help + " Per seat." * setting.per_seat
    lines = textwrap.wrap(text, 116 - len(indent))
    if isinstance(setting.read, OneOf):
        lines += [f"  {choice}: {words}" for choice, words in setting.read.choices.items()]
    return [f"{indent}# {line}" for line in lines]


def _entry(name: str, value: object, indent: str) -> list[str]:
    if isinstance(value, str) and "\n" in value:
        return [f"{indent}{name}: |", *(f"{indent}  {row}" for row in value.splitlines())]
    return [f"{indent}{name}: {_value(value)}"]


def base_yaml() -> str:
    """The tiles, the layout and the tokens have no default, and are taken from the file as it is."""
    base, lines, opened = to_dict(load("base")), [], set()
    for setting in (each for each in CATALOGUE if each.section in SECTIONS):
        *path, name = setting.key.partition(".*")[0].split(".")
        dotted = ".".join((*path, name))
        if setting.section not in opened:
            lines += ["", f"# {SECTIONS[setting.section]}"]
        for depth, part in enumerate(path):
            if (section := ".".join(path[: depth + 1])) not in opened:
                lines.append(f"{'  ' * depth}{part}:")
                opened.add(section)
        indent = "  " * len(path)
        given = (base[path[0]] if path else base).get(name)
        if dotted in opened:
            continue
        opened.add(dotted)
        if dotted in _EXAMPLES:
            lines += [f"{indent}{name}:", f"{indent}  # {_EXAMPLES[dotted]}"]
        elif setting.key.endswith("*"):
            lines += [*_comment(setting, indent), f"{indent}{name}:"]
            lines += [line for each, value in given.items() for line in _entry(each, value, indent + "  ")]
        else:
            is_repeat = path[0] == "sizes" and path[1] != SIZES[0]
            lines += [] if is_repeat else _comment(setting, indent)
            lines += _entry(name, given if setting.default is None else setting.default, indent)
    return _OPENING + "\n".join(lines) + "\n"


def _row(setting: Setting) -> str:
    read, key, default = setting.read, setting.key.replace("*", "NAME"), f"`{_value(setting.default)}`"
    if setting.key in (boxed := differences(load("retail"), load("base"))):
        default = f"`{boxed[setting.key][1]}`; in `base`, {default}"
    if setting.default is None and not read.nullable:
        default = "required" if setting.required else ""
    if setting.section == "sizes":
        key = key.replace(SIZES[0], "SIZE")
        defaults = {each.default for each in CATALOGUE if each.key in (key.replace("SIZE", size) for size in SIZES)}
        default = default if len(defaults) == 1 else "[by size](inventing.md#sizes)"
    takes = _TAKES.get(read.type, f"a {read.type}")
    if isinstance(read, Whole | Number):
        takes = f"{read.low:,} to {read.high:,}"
    elif isinstance(read, OneOf):
        takes = "; ".join(f"`{choice}`" + f": {words}" * (key[:4] != "bots") for choice, words in read.choices.items())
    return f"| `{key}` | {default} | {takes}{', per seat' * setting.per_seat} | {setting.help} |"


def page() -> str:
    parts = [_PAGE_OPENING]
    for section, title in SECTIONS.items():
        listed = [each for each in CATALOGUE if each.section == section and ".if." not in each.key]
        rows = [_row(each) for each in listed if section != "sizes" or SIZES[0] in each.key]
        parts += [f"## {title}\n", "| Key | Default | Takes | Meaning |\n| --- | --- | --- | --- |", *rows, ""]
    return "\n".join(parts)


FILES = {"configs/base.yaml": base_yaml, "docs/settings.md": page}

if __name__ == "__main__":
    for name, write in FILES.items():
        text = write()
        (ROOT / name).write_text(text, "utf-8", newline="\n")
