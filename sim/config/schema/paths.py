"""The catalogue as a tree of keys."""

from dataclasses import replace

from sim.config.model import BOXED_SPACES, SEATS
from sim.config.schema.catalogue import ANY_NAME, CATALOGUE, SECTIONS, Key, Setting

RULE_SECTIONS = tuple(section for section in SECTIONS if section not in ("run", "bots"))
NAMED_SECTIONS: dict[Key, str] = {
    ("board", "tiles"): "tile",
    ("board", "turns"): "tile",
    ("spaces",): "space",
    ("marks",): "mark",
    ("tokens",): "token",
    ("token_effects",): "token",
    ("house_rules",): "house rule",
    ("bots",): "bot",
}
INVENTIONS = ("spaces", "marks", "house_rules")  # each of their entries has keys of its own, and null removes it


def _with_seats() -> dict[Key, Setting]:
    table = {}
    for setting in CATALOGUE:
        pattern = tuple(setting.key.split("."))
        table[pattern] = setting
        if setting.per_seat:
            table.update({(*pattern, seat): replace(setting, per_seat=False) for seat in SEATS})
    return table


def _children() -> dict[Key, dict[str, None]]:
    children: dict[Key, dict[str, None]] = {}
    for pattern in SETTINGS:
        for length, part in enumerate(pattern):
            children.setdefault(pattern[:length], {})[part] = None
    return children


SETTINGS = _with_seats()
CHILDREN = _children()  # the keys that may stand under each section, in the catalogue's order


def is_boxed_space(key: Key) -> bool:
    """Whether the key is that of a built-in kind of space, or one under it. Those stand among the invented ones."""
    return len(key) > 1 and key[0] == "spaces" and key[1] in BOXED_SPACES


def pattern_of(key: Key) -> Key:
    """The key as the catalogue has it, with `*` for a name that the designer chose."""
    for length in (1, 2):
        if len(key) > length and key[:length] in NAMED_SECTIONS and not is_boxed_space(key):
            return (*key[:length], ANY_NAME, *key[length + 1 :])
    return key


def is_removable(key: Key) -> bool:
    """Whether null there takes away what is inherited."""
    return bool(key) and not is_boxed_space(key) and (key[0] in INVENTIONS or key[:2] == ("board", "turns"))


def is_invention(key: Key) -> bool:
    """Whether the key names one whole invented space, mark or house rule."""
    return len(key) == 2 and key[0] in INVENTIONS and not is_boxed_space(key)
