"""Writes configs/base.yaml and docs/settings.md from the catalogue of settings: python -m docs.settings"""

import textwrap
from pathlib import Path

from sim.config import SIZES, differences, load, to_dict
from sim.config.model import BOXED_SPACES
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
_PAGE_OPENING = """\
# Every setting

```sh
lbf check retail --set win.captures.second=4 --set rules.birth=anywhere
```

Any key below can stand in a [config](configs.md) or after `--set`. The defaults are those of `retail`, the boxed game.
You choose each `NAME`, and `SIZE` is `small`, `medium`, `big` or `huge`. A setting that is "per seat" also takes
`{first: 5, second: 4}`. [Inventing](inventing.md) gives the effects, and the conditions under a house rule's `if`.

<!-- python -m docs.settings writes this page from sim/config/schema/catalogue.py. -->
"""
# The page's headings, each with the sections under it. The keys of the file itself are in none.
_CHAPTERS = {
    "The file and its run": (*(each.key for each in CATALOGUE if each.section not in SECTIONS), "run"),
    "The board": ("board", "spaces"),
    "The fish": ("fish", "sizes", "marks"),
    "The rules": ("tokens", "token_effects", "turn", "rules", "house_rules", "win"),
    "Bots of your own": ("bots",),
}
# These have a table on another page, or are told with the key of an invented space.
_TOLD_ELSEWHERE = (".if.", ".weights.", *(f"spaces.{kind}." for kind in BOXED_SPACES))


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


def _default(setting: Setting) -> str:
    if setting.key in (boxed := differences(load("retail"), load("base"))):
        return f"`{boxed[setting.key][1]}`"
    if setting.default is None and not setting.read.nullable:
        return "required" * setting.required
    if setting.section == "sizes":
        keys = [setting.key.replace(SIZES[0], size) for size in SIZES]
        if len({each.default for each in CATALOGUE if each.key in keys}) > 1:
            return "[by size](inventing.md#sizes)"
    return "`all`" if setting.default == SIZES else f"`{_value(setting.default)}`"


def _meaning(setting: Setting) -> str:
    read = setting.read
    notes = [f"{read.low:,} to {read.high:,}"] if isinstance(read, Whole | Number) else []
    notes += ["per seat"] * setting.per_seat
    text = setting.help.removesuffix(".") + f" ({', '.join(notes)})" * bool(notes) + "."
    if isinstance(read, OneOf) and setting.section != "bots":
        text += " " + "; ".join(f"`{choice}`: {words}" for choice, words in read.choices.items()) + "."
    if setting.key.startswith("spaces.*."):
        boxed = [kind for kind in BOXED_SPACES if setting.key.replace("*", kind) in {each.key for each in CATALOGUE}]
        text += f" Also for {', '.join(f'`{kind}`' for kind in boxed)}." * bool(boxed)
    return text


def _row(setting: Setting) -> str:
    key = setting.key.replace("*", "NAME").replace(f"sizes.{SIZES[0]}", "sizes.SIZE")
    return f"| `{key}` | {_default(setting)} | {_meaning(setting)} |"


def page() -> str:
    listed = [
        each
        for each in CATALOGUE
        if not any(part in each.key for part in _TOLD_ELSEWHERE) and (each.section != "sizes" or SIZES[0] in each.key)
    ]
    chapter_of = {section: title for title, sections in _CHAPTERS.items() for section in sections}
    parts = [_PAGE_OPENING]
    for title in _CHAPTERS:
        rows = [_row(each) for each in listed if chapter_of[each.section] == title]
        parts += [f"## {title}\n", "| Key | Default | Meaning |\n| --- | --- | --- |", *rows, ""]
    return "\n".join([*parts, "`bots.NAME.weights` takes [the weights](bots.md#your-own-bots-in-a-config).\n"])


FILES = {"configs/base.yaml": base_yaml, "docs/settings.md": page}

if __name__ == "__main__":
    for name, write in FILES.items():
        text = write()
        (ROOT / name).write_text(text, "utf-8", newline="\n")
