"""Modules: what a config changes in its parent, laid over another game together with others."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from sim.config.errors import Problem, Problems, Where, shorten
from sim.config.export import value_text
from sim.config.layer import Layer
from sim.config.model import SEATS, Face
from sim.config.reading.interpreting import read_tree
from sim.config.reading.tree import from_python
from sim.config.schema.catalogue import Key
from sim.config.schema.paths import RULE_SECTIONS, SETTINGS, is_invention, pattern_of
from sim.config.spelling import normalise

MODULES = ("modules",)
_TILES = ("board", "tiles")
_SIZE = "its size"

Claims = dict[str, str]  # of a face: the symbol on some of its spaces, by their places in words


@dataclass(frozen=True)
class Module:
    name: str
    changes: Layer
    former_faces: Mapping[Key, Face]  # its parent's, of the tiles that it redraws
    restated: Layer = field(default_factory=Layer)  # what it says that its parent has already
    files: Sequence[Path] = ()

    def of_rules(self) -> "Module":
        """Without its bots and its `run` section, for a study in which those of the baseline serve for all."""
        changes = self.changes
        return replace(self, changes=_part(changes, [key for key in _keys(changes) if key[0] in RULE_SECTIONS]))

    def plain(self) -> dict[str, Any]:
        """For JSON. It does not depend on the file any more."""
        changes = self.changes
        given: dict[Key, Any] = {key: {} for key in changes.spellings if is_invention(key) and key[0] == "marks"}
        given |= dict.fromkeys(changes.removed) | {key: _plain(key, value) for key, value in changes.values.items()}
        return {
            "name": self.name,
            "changes": {_spelled(key, changes): value for key, value in given.items()},
            "former_faces": {key[-1]: list(face) for key, face in self.former_faces.items()},
        }

    @classmethod
    def from_plain(cls, data: Mapping[str, Any]) -> "Module":
        problems = Problems()
        changes = read_tree(from_python(data["changes"], Where(data["name"])), problems)
        problems.raise_any()
        return cls(data["name"], changes, {(*_TILES, tile): tuple(face) for tile, face in data["former_faces"].items()})


class ModuleChoice(str):
    """One value of `--vary modules=`: its text as typed, which carries the modules as they were read."""

    __slots__ = ("modules",)
    modules: Sequence[Module]


class ModulePair(NamedTuple):
    """The names of three variants."""

    both: str
    one: str
    other: str


class Conflict(NamedTuple):
    key: Key
    first: tuple[Where, str]  # where a module speaks of the key, and what it does there
    second: tuple[Where, str]
    space: str = ""  # of a face

    def problem(self) -> Problem:
        (first, one), (second, other) = self.first, self.second
        cause = f"two modules disagree{f' on {self.space}' * bool(self.space)}: {first} {one}, and {second} {other}."
        mend = "Settle it by giving this key in the config that names them, or leave one out."
        return Problem(second, ".".join(self.key), cause, mend)


def module_between(name: str, parent: Layer, whole: Layer, written: Layer | None = None) -> Module:
    """From all that a config and its parent say. `written` is the config's own file."""
    fresh = [key for key in whole.spellings if key not in parent.spellings]
    changed = [
        key
        for key, value in whole.values.items()
        if len(key) > 1 and (key[:2] in fresh or not _is_same(value, _value_in(parent, key)))
    ]
    changes = _part(whole, [*fresh, *changed])
    gone = [key for key in parent.spellings if is_invention(key) and key not in whole.spellings]
    gone += [
        key
        for key, value in parent.values.items()
        if key not in whole.values and key[:2] not in gone and len(key) > 1 and value is not None
    ]
    places = {key[:length]: where for key, (_, where) in whole.former.items() for length in (2, len(key))}
    changes.removed = {key: places.get(key, Where(name)) for key in gone}
    changes.broken = set(whole.broken)
    faces = {key: parent.values[key] for key in changed if _is_face(key) and key in parent.values}
    restated = [key for key in (written.values if written else ()) if key[0] in RULE_SECTIONS and key not in changed]
    return Module(name, changes, faces, _part(whole, restated))


def lay_over(layer: Layer, modules: Sequence[Module], own: Layer, problems: Problems) -> None:
    """The modules in order, and then `own`, which settles what they disagree on."""
    if not modules:
        layer.overlay(own)
        return
    beneath = {key: face for key, face in layer.values.items() if _is_face(key)}
    conflicts = [each for pair in combinations(modules, 2) for each in _conflicts(*pair, beneath)]
    for module in modules:
        faces = _merged_faces(layer, module.changes, module.former_faces, beneath)
        removed = {key: where for key, where in module.changes.removed.items() if _has(layer, key)}
        layer.overlay(replace(module.changes, values=module.changes.values | faces, removed=removed))
    disputed = {(each.key, each.space) for each in conflicts}
    layer.overlay(replace(own, values=own.values | _merged_faces(layer, own, beneath, beneath, disputed)))
    for conflict in conflicts:
        if not _is_settled(conflict.key, own):
            problems.add(_for_both_seats(conflict, conflicts, own).problem())
            layer.broken.add(conflict.key)
    layer.remarks += [remark for module in modules for remark in _not_carried(module, modules, own, layer)]


def _conflicts(first: Module, second: Module, beneath: Mapping[Key, Face]) -> Iterator[Conflict]:
    ours, theirs = first.changes, second.changes
    for key in (key for key in ours.values if key in theirs.values):
        here, there = _origin(first, key), _origin(second, key)
        if _is_face(key):
            one, other = (
                _claims(each.changes.values[key], each.former_faces.get(key), beneath.get(key))
                for each in (first, second)
            )
            differing = [space for space in one if other.get(space, one[space]) != one[space]]
            for space in [_SIZE] if _SIZE in differing else differing:
                yield Conflict(key, (here, f"has {one[space]}"), (there, f"has {other[space]}"), space)
        elif not _is_same(ours.values[key], theirs.values[key]):
            yield Conflict(key, (here, f"gives {_text(key, ours)}"), (there, f"gives {_text(key, theirs)}"))
    for remover, changer in ((first, second), (second, first)):
        for gone, where in remover.changes.removed.items():
            under = (key for key, value in changer.changes.values.items() if _is_under(key, gone) and value is not None)
            if changed := next(under, None):
                yield Conflict(gone, (where, "removes it"), (_origin(changer, changed), "changes it"))


def _is_settled(key: Key, own: Layer) -> bool:
    return any(_is_under(key, each) or _is_under(each, key) for each in (*own.values, *own.removed, *own.broken))


def _for_both_seats(conflict: Conflict, conflicts: Sequence[Conflict], own: Layer) -> Conflict:
    """Where the seats have the same conflict, it is told once."""
    setting = conflict.key[:-1]
    twins = [conflict._replace(key=(*setting, seat)) for seat in SEATS]
    is_shared = all(each in conflicts and not _is_settled(each.key, own) for each in twins)
    return conflict._replace(key=setting) if is_shared else conflict


def _claims(face: Face, former: Face | None, beneath: Face | None) -> Claims:
    """The spaces that it redraws. A face that is new, or of another size than the one beneath, claims them all."""
    spaces = _spaces(face)
    if former and beneath and len(face) == len(former) == len(beneath):
        before = _spaces(former)
        spaces = {space: symbol for space, symbol in spaces.items() if symbol != before[space]}
    return {_SIZE: f"{len(face)} x {len(face)} spaces"} | spaces


def _spaces(face: Face) -> Claims:
    return {_space(row, column): symbol for row, text in enumerate(face) for column, symbol in enumerate(text)}


def _space(row: int, column: int) -> str:
    return f"space {column + 1} of row {row + 1}"


def _merged_faces(
    layer: Layer,
    changes: Layer,
    former: Mapping[Key, Face],
    beneath: Mapping[Key, Face],
    disputed: set[tuple[Key, str]] | None = None,
) -> dict[Key, Face]:
    """The faces of `changes`, with what `layer` has on the spaces that they neither redraw nor settle."""
    merged = {}
    for key, face in changes.values.items():
        if _is_face(key) and len(now := layer.values.get(key, ())) == len(face):
            taken = {*_claims(face, former.get(key), beneath.get(key))}
            taken |= {space for tile, space in disputed or () if tile == key}
            rows = tuple(
                "".join((face if _space(row, column) in taken else now)[row][column] for column in range(len(face)))
                for row in range(len(face))
            )
            if rows != face:  # else it keeps the lines on which it was typed
                merged[key] = rows
    return merged


def _not_carried(module: Module, modules: Sequence[Module], own: Layer, layer: Layer) -> Iterator[str]:
    """A line that changes nothing in the module's parent looks as if it should hold here too."""
    if not (_keys(module.changes) or module.restated.values):
        yield f"{module.name} brings nothing as a module, since it changes nothing in its own parent."
    for key, value in module.restated.values.items():
        is_spoken_for = any(key in each.values for each in (own, *(other.changes for other in modules)))
        if key in layer.values and not is_spoken_for and not _is_same(value, layer.values[key]):
            yield (
                f"{_origin(module, key)}: {'.'.join(key)} stays {_text(key, layer)}, since a module brings only what "
                "it changes in its own parent. To bring this too, let it extend the game that it is laid over."
            )
            return


def _part(layer: Layer, keys: Sequence[Key]) -> Layer:
    """What it says of these keys, with the names in them."""
    wanted = {key[:length] for key in keys for length in range(2, len(key) + 1)}
    return Layer(
        values={key: layer.values[key] for key in keys if key in layer.values},
        origins={key: where for key, where in layer.origins.items() if key in wanted},
        spellings={key: name for key, name in layer.spellings.items() if key in wanted},
        removed={key: layer.removed[key] for key in keys if key in layer.removed},
    )


def _keys(layer: Layer) -> list[Key]:
    return [*layer.spellings, *layer.values, *layer.removed]


def _has(layer: Layer, key: Key) -> bool:
    return key in layer.values or key in layer.spellings


def _is_under(key: Key, section: Key) -> bool:
    return key[: len(section)] == section


def _is_face(key: Key) -> bool:
    return key[:-1] == _TILES


def _is_same(one: Any, other: Any) -> bool:
    """Names within a value may be spelled loosely."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(_is_same, one, other))
    return bool(normalise(one) == normalise(other) if isinstance(one, str) and isinstance(other, str) else one == other)


def _value_in(layer: Layer, key: Key) -> Any:
    return layer.values.get(key, SETTINGS[pattern_of(key)].default)


def _origin(module: Module, key: Key) -> Where:
    return module.changes.origins.get(key) or module.restated.origins.get(key) or Where(module.name)


def _plain(key: Key, value: Any) -> Any:
    return None if value is None else SETTINGS[pattern_of(key)].read.plain(value)


def _text(key: Key, layer: Layer) -> str:
    value = layer.values[key]
    return shorten(value_text(None if value is None else SETTINGS[pattern_of(key)].read.show(value)))


def _spelled(key: Key, layer: Layer) -> str:
    return ".".join(layer.spellings.get(key[:length], part) for length, part in enumerate(key, 1))
