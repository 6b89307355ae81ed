"""A config's text as it stands in the editor, saved or not, valid or not."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import yaml

from sim.config import Config, ConfigError, normalise
from sim.config.chain import Link, chain_of, stacked
from sim.config.errors import Invalid, Problem, Problems, Where
from sim.config.layer import Layer
from sim.config.limits import MAX_FILE_BYTES
from sim.config.loading import from_source
from sim.config.model import SEATS
from sim.config.modules import MODULES
from sim.config.reading.files import Source, read
from sim.config.reading.grids import FaceReader
from sim.config.reading.interpreting import read_overrides
from sim.config.reading.tree import Pairs
from sim.config.schema.catalogue import ANY_NAME, Key
from sim.config.schema.paths import NAMED_SECTIONS, SETTINGS, is_removable, pattern_of
from sim.config.spelling import checked_name
from sim.history.dependencies import NAMING_KEYS
from sim.report.grammar import capital
from sim.studio.editor.yaml_text.lines import GONE
from sim.studio.editor.yaml_text.outline import Outline

_NEVER_INHERITED = [(key,) for key in ("name", "description", *NAMING_KEYS)]
_SYMBOL, _TILES = ("spaces", ANY_NAME, "symbol"), ("board", "tiles")


@dataclass(frozen=True)
class Draft:
    source: Source  # where it is saved
    text: str

    def __post_init__(self) -> None:
        if len(self.text.encode(errors="replace")) > MAX_FILE_BYTES:
            raise ConfigError("The text is past the limit of 1 MB. A config holds only the settings that change.")

    @cached_property
    def chain(self) -> list[Link]:
        """Itself and all that it extends. Empty if the YAML is broken, or a parent is missing."""
        try:
            return chain_of(self._unsaved, Problems())
        except ConfigError:  # too many mistakes to go on
            return []

    @cached_property
    def outcome(self) -> Config | ConfigError:
        try:
            return from_source(self._unsaved)
        except ConfigError as error:
            return error

    @property
    def config(self) -> Config | None:
        return self.outcome if isinstance(self.outcome, Config) else None

    @property
    def problems(self) -> tuple[Problem, ...]:
        return () if isinstance(self.outcome, Config) else self.outcome.problems

    @property
    def parent(self) -> Source | None:
        return self.chain[1].source if self.chain[1:] else None

    @property
    def modules(self) -> tuple[str, ...]:
        """As they are typed."""
        if not self.chain:
            raise ConfigError("The YAML has a mistake that the forms cannot get past. Mend that first.")
        return tuple(self.chain[0].layer.values.get(MODULES, ()))

    @cached_property
    def inherited(self) -> Layer:
        """From its parent and its modules. What those disagree on is `broken`."""
        return stacked([*(link._replace(layer=Layer()) for link in self.chain[:1]), *self.chain[1:]])

    @cached_property
    def is_readable(self) -> bool:
        """Whether the forms can show it and change it."""
        try:
            tree = read(self._unsaved)
            Outline(self.text)
        except (ConfigError, yaml.YAMLError):
            return False
        return isinstance(tree, Pairs)

    def has(self, key: Key) -> bool:
        """Whether the text itself gives that key, where the forms can change it."""
        return self.is_readable and key in dict(Outline(self.text).typed())

    def with_value(self, path: Key, value: Any) -> "Draft":
        """A value that the parent has already is not written, unless a comment is about its key."""
        _check_names(path)
        key = tuple(map(normalise, path))
        is_label = path in (("description",), MODULES)
        is_needless = value in ("", None, []) if is_label else self._inherits(path, value)
        if key[:-1] == _TILES and not is_needless:
            value = self._without_modules(key, value)
        if is_needless and not self._is_commented(path):
            return self._repainted(key, self._with(path, GONE))
        if any(self.has((*key, seat)) for seat in SEATS if _is_per_seat(key)) and self._is_commented(path):
            first, second = (value[seat] if isinstance(value, dict) else value for seat in SEATS)
            return self._with((*path, SEATS[0]), first)._with((*path, SEATS[1]), second)
        return self._repainted(key, self._with(path, value))

    def with_inherited(self, path: Key) -> "Draft":
        return self._repainted(tuple(map(normalise, path)), self._with(path, GONE))

    def without(self, path: Key) -> "Draft":
        """Without a space or a house rule, whether it is its own or inherited."""
        key = tuple(map(normalise, path))
        return self._with(path, None if is_removable(key) and key in self.inherited.spellings else GONE)

    def with_new(self, section: Key, name: str, value: Any) -> "Draft":
        """With a new tile, space, token, house rule or bot."""
        path = (*section, "_".join(name.split()))
        _check_names(path)
        if self.chain and normalise(name) in stacked(self.chain).names(*section):
            raise ConfigError(f"There is already a {NAMED_SECTIONS[section]} called {path[-1]}. Choose another name.")
        return self._with(path, value)

    @property
    def _unsaved(self) -> Source:
        return self.source if self.source.builtin else self.source._replace(unsaved=self.text)

    def _edited(self, path: Key, value: Any) -> Outline:
        if not self.is_readable:
            raise ConfigError("The YAML has a mistake that the forms cannot get past. Mend that first.")
        outline = Outline(self.text)
        outline.put(path, value)
        return outline

    def _is_commented(self, path: Key) -> bool:
        return "#" in self.text and self._edited(path, GONE).has_commented_out

    def _repainted(self, key: Key, changed: "Draft") -> "Draft":
        """A space whose symbol changes stays on the tiles where it is painted."""
        if pattern_of(key) != _SYMBOL or not (self.chain and changed.chain):
            return changed
        layer, after = stacked(self.chain), stacked(changed.chain)
        old, new = layer.values.get(key), after.values.get(key)
        owners = {each[1]: value for each, value in layer.values.items() if pattern_of(each) == _SYMBOL and each != key}
        faces = {name: layer.values.get((*_TILES, tile), ()) for tile, name in layer.names(*_TILES).items()}
        painted = {name: face for name, face in faces.items() if old and old in "".join(face)}
        if not painted or old in owners.values():
            return changed
        if not new or not after.is_valid(key) or new in owners.values():
            causes = (each.cause for each in changed.problems if each.key.endswith(".symbol"))
            raise ConfigError(
                f"{capital(next(causes, 'it needs a letter.'))} It stays {old}, as it is painted on a tile."
            )
        for name, face in painted.items():
            changed = changed.with_value(
                (*_TILES, name), FaceReader().plain(tuple(row.replace(old, new) for row in face))
            )
        return changed

    def _with(self, path: Key, value: Any) -> "Draft":
        changed = replace(self, text=self._edited(path, value).text)
        if path[0] not in NAMING_KEYS:
            vars(changed)["inherited"] = self.inherited  # spares reading the parents again
        return changed

    def _without_modules(self, key: Key, painted: Any) -> Any:
        """A face is written without what the modules draw on it, so that it follows them."""
        if not (self.chain and self.chain[0].modules):
            return painted
        face = read_overrides({".".join(key): painted}, Problems()).values.get(key, ())
        parents, merged = stacked(self.chain[1:]).values.get(key, ()), self.inherited.values.get(key, ())
        if not len(face) == len(parents) == len(merged) > 0 or not self.inherited.is_valid(key):
            return painted
        rows = [list(zip(*each, strict=True)) for each in zip(face, parents, merged, strict=True)]
        if any(new == old != drawn for row in rows for new, old, drawn in row):
            raise ConfigError("A module draws that space. To take it back, make a variant of this one and paint there.")
        return FaceReader().plain(
            tuple("".join(old if new == drawn else new for new, old, drawn in row) for row in rows)
        )

    def _inherits(self, path: Key, value: Any) -> bool:
        problems = Problems()
        given = read_overrides({".".join(path): value}, problems).values
        if path in _NEVER_INHERITED or problems or not given or not self.inherited.is_valid(*given):
            return False
        return all(each == self._inherited_value(key) for key, each in given.items())

    def _inherited_value(self, key: Key) -> Any:
        # One key of a bot or a new mark must stay, even at its default, or the whole of it is gone.
        must_stay = key[0] == "bots" or (key[0] == "marks" and key[:2] not in self.inherited.spellings)
        default = GONE if must_stay else SETTINGS[pattern_of(key)].default
        found = self.inherited.values.get(key, default)
        return default if found is None else found


def _is_per_seat(key: Key) -> bool:
    return (setting := SETTINGS.get(pattern_of(key))) is not None and setting.per_seat


def _check_names(path: Key) -> None:
    for length, name in enumerate(path):
        if kind := NAMED_SECTIONS.get(path[:length]):
            try:
                checked_name(name, kind)
            except Invalid as invalid:
                raise ConfigError.of(invalid.at(Where(""))) from None
