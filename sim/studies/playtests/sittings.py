"""A sheet's games, sorted by the rules that they were played under and by who sat where."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sim.config import Config, ConfigError, builtin_names, load_builtin, normalise, rules_dict, suggest
from sim.config.errors import Problems, quoted
from sim.config.limits import DEFAULT_GAME
from sim.playtest_sheets import Entry, Remark
from sim.playtest_sheets.cells import PERSON
from sim.playtest_sheets.contradictions import checked, odd_paces
from sim.playtest_sheets.played import recorded_config

MOST_SITTINGS = 20

Opponents = tuple[str | None, str | None]  # the bot in each seat, or None for a person


@dataclass
class Sitting:
    name: str
    config: Config
    opponents: Opponents
    entries: list[Entry] = field(default_factory=list)


class Sorting:
    """`given` are the configs that were named, each with what it was named by. `amend` applies --set."""

    def __init__(
        self, entries: Sequence[Entry], given: Sequence[tuple[str, Config]], amend: Callable[[Config], Config]
    ) -> None:
        self.notes: list[str] = []
        self.remarks: list[Remark] = []
        self._given, self._amend = given, amend
        # The first row to give each variant's name.
        self._names = {normalise(each.variant): each for each in reversed(entries) if each.variant and not each.rules}
        self._configs: dict[tuple[str, str], Config | None] = {}
        self._problems = Problems()
        self.sittings = self._sorted(self._of_people(entries))
        self.remarks += odd_paces([entry for sitting in self.sittings for entry in sitting.entries])

    def _of_people(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        of_bots = [entry for entry in entries if entry.first_bot and entry.second_bot]
        if len(of_bots) == len(entries):
            self.notes.append("Bots played all the games of this sheet. They stand in for people here.")
            return entries
        self.remarks += [Remark(entry.place, "", "left out, as two bots played it.") for entry in of_bots]
        return [entry for entry in entries if not (entry.first_bot and entry.second_bot)]

    def _sorted(self, entries: Sequence[Entry]) -> list[Sitting]:
        sittings: list[Sitting] = []
        for entry in entries:
            key = normalise(entry.variant or ""), entry.rules or ""
            if key not in self._configs:
                self._configs[key] = self._config_of(entry)
            if config := self._configs[key]:
                opponents = (
                    (None, None) if entry.first_bot and entry.second_bot else (entry.first_bot, entry.second_bot)
                )
                entry, remarks = checked(entry, config)
                self._sitting(sittings, config, opponents).entries.append(entry)
                self.remarks += remarks
        self._problems.raise_any()
        order = [config.name for _, config in self._given]
        for name in order:
            if all(sitting.config.name != name for sitting in sittings):
                self.notes.append(f"The sheet has no game of {name}, so that config is not used.")
        return sorted(
            sittings, key=lambda each: order.index(each.config.name) if each.config.name in order else len(order)
        )

    def _sitting(self, sittings: list[Sitting], config: Config, opponents: Opponents) -> Sitting:
        namesakes = [each for each in sittings if each.config.name == config.name and each.opponents == opponents]
        for sitting in namesakes:
            if sitting.config is config or rules_dict(sitting.config) == rules_dict(config):
                return sitting
        if len(sittings) == MOST_SITTINGS:
            raise ConfigError(f"The sheet is past the limit of {MOST_SITTINGS} variants and seatings. Split it.")
        name = config.name + f" ({len(namesakes) + 1})" * bool(namesakes)
        if namesakes:
            self.notes.append(f"The rules of {config.name} changed between games. The later ones are called {name}.")
        seats = " vs ".join(bot or PERSON for bot in opponents)
        sittings.append(Sitting(name + f" [{seats}]" * any(opponents), config, opponents))
        return sittings[-1]

    def _config_of(self, entry: Entry) -> Config | None:
        if entry.rules:
            return self._amend(recorded_config(entry))
        if entry.variant:
            return self._named(entry, entry.variant)
        candidates = [config for _, config in self._given]
        for naming in self._names.values():
            if (config := self._named(naming, str(naming.variant))) and config not in candidates:
                candidates.append(config)
        if len(candidates) > 1:
            mend = "Fill in the column variant for each game, or name one config for a sheet of one variant."
            self._problems.add(entry.place.problem("variant", "the game does not say which variant it is of.", mend))
            return None
        if candidates:
            self.notes += [f"Games that name no variant are taken to be of {candidates[0].name}."] * bool(self._names)
            return candidates[0]
        self.notes.append(f"No config is named, so the games are taken to be of {DEFAULT_GAME}, the boxed game.")
        return self._amend(load_builtin(DEFAULT_GAME))

    def _named(self, entry: Entry, name: str) -> Config | None:
        """A sheet may name a built-in, but never a file: it must not make the lab open one."""
        wanted = normalise(name)
        by_file = {normalise(part): each for path, each in self._given for part in (Path(path).stem, Path(path).name)}
        if config := (by_file | {normalise(each.name): each for _, each in self._given}).get(wanted):
            return config
        if wanted in map(normalise, builtin_names()):
            return self._amend(load_builtin(name))
        if len(self._names) == len(self._given) == 1:
            self.notes.append(f"The sheet's variant {quoted(name)} is taken to be {self._given[0][1].name}.")
            return self._given[0][1]
        known = [*(config.name for _, config in self._given), *builtin_names()]
        mend = f"{suggest(name, known)} For a variant of your own, name its config after the sheet."
        self._problems.add(entry.place.problem("variant", f"no config is called {quoted(name)}.", mend))
        return None
