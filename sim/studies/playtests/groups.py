"""A sheet's games, grouped by the rules that they were played under and by who sat where."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sim.config import Config, builtin_names, load_builtin, normalise, rules_dict, suggest
from sim.config.errors import Problems, quoted
from sim.playtest_sheets import Entry, LeftOut, Remark
from sim.playtest_sheets.columns import PERSON
from sim.playtest_sheets.contradictions import checked, odd_paces
from sim.playtest_sheets.entries import recorded_config

DEFAULT_VARIANT = "retail"

Opponents = tuple[str | None, str | None]  # the bot in each seat, or None for a person


@dataclass
class Group:
    name: str
    config: Config
    opponents: Opponents
    entries: list[Entry] = field(default_factory=list)


class Grouping:
    """`given` are the configs that were named, each with what it was named by. `amend` applies --set."""

    def __init__(
        self,
        entries: Sequence[Entry],
        given: Sequence[tuple[str, Config]],
        amend: Callable[[Config], Config],
        knows_bot: Callable[[str, Config], bool],
    ) -> None:
        self.notes: list[str] = []
        self.remarks: list[Remark] = []
        self.left_out: list[LeftOut] = []
        self._given, self._amend, self._knows_bot = given, amend, knows_bot
        self._typed = {normalise(each.variant): each for each in entries if each.variant and not each.rules}
        self._problems = Problems()
        self.groups = self._grouped(self._of_people(entries))
        for group in self.groups:
            group.entries, remarks = checked(group.entries, group.config)
            self.remarks += remarks
        self.remarks += odd_paces([entry for group in self.groups for entry in group.entries])

    def _of_people(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        of_bots = [entry for entry in entries if entry.first_bot and entry.second_bot]
        if len(of_bots) == len(entries):
            self.notes.append("Bots played all the games of this sheet. They stand in for people here.")
            return entries
        self.left_out += [LeftOut(entry.place, "two bots played it") for entry in of_bots]
        return [entry for entry in entries if not (entry.first_bot and entry.second_bot)]

    def _grouped(self, entries: Sequence[Entry]) -> list[Group]:
        configs: dict[tuple[str, str], tuple[Config, str] | None] = {}
        groups: dict[tuple[str, str, Opponents], Group] = {}
        namesakes: Counter[str] = Counter()
        for entry in entries:
            key = normalise(entry.variant or ""), entry.rules or ""
            if key not in configs:
                found = self._config_of(entry)
                configs[key] = (found, json.dumps(rules_dict(found), sort_keys=True)) if found else None
            if known := configs[key]:
                config, rules = known
                bots = entry.first_bot, entry.second_bot
                opponents = (None, None) if all(bots) else bots
                if (config.name, rules, opponents) not in groups:
                    groups[config.name, rules, opponents] = self._new_group(config, opponents, namesakes)
                groups[config.name, rules, opponents].entries.append(entry)
        self._problems.raise_any()
        order = [config.name for _, config in self._given]
        played = {group.config.name for group in groups.values()}
        for name in (name for name in order if name not in played):
            self.notes.append(f"The sheet has no game of {name}, so that config is not used.")
        ordered = sorted(groups.values(), key=lambda each: [*order, each.config.name].index(each.config.name))
        return self._without_unknown_bots(ordered)

    def _new_group(self, config: Config, opponents: Opponents, namesakes: Counter[str]) -> Group:
        seats = f" [{' vs '.join(bot or PERSON for bot in opponents)}]" * any(opponents)
        name = plain = config.name + seats
        while namesakes[name]:
            namesakes[plain] += 1
            name = f"{config.name} ({namesakes[plain]}){seats}"
        namesakes[name] = 1
        if name != plain:
            self.notes.append(f"The rules of {config.name} changed between games. The later ones are called {name}.")
        return Group(name, config, opponents)

    def _without_unknown_bots(self, groups: list[Group]) -> list[Group]:
        """One game against a plugin's bot must not lock the whole record of lbf play."""
        kept = [
            group
            for group in groups
            if not group.entries[0].rules or all(self._knows_bot(bot, group.config) for bot in group.opponents if bot)
        ] or groups
        names = {group.name for group in kept}
        lacking = (entry for group in groups if group.name not in names for entry in group.entries)
        self.left_out += [LeftOut(entry.place, "its bot needs --plugin") for entry in lacking]
        return kept

    def _config_of(self, entry: Entry) -> Config | None:
        if entry.rules:
            return self._amend(recorded_config(entry))
        if entry.variant:
            return self._named(entry, entry.variant)
        if not self._given and not self._typed:
            self.notes.append(f"No config is named, so the games are taken to be of {DEFAULT_VARIANT}, the boxed game.")
            return self._amend(load_builtin(DEFAULT_VARIANT))
        # Some people name only the games that differ from the usual ones, so a blank is never "as the others".
        if len(self._given) == 1 and all(self._given_as(name) for name in self._typed):
            config = self._given[0][1]
            self.notes += [f"Games that name no variant are taken to be of {config.name}."] * bool(self._typed)
            return config
        mend = "Fill in the column variant for each game, or name one config for a sheet of one variant."
        self._problems.add(entry.place.problem("variant", "the game does not say which variant it is of.", mend))
        return None

    def _given_as(self, name: str) -> Config | None:
        by_file = {normalise(part): each for path, each in self._given for part in (Path(path).stem, Path(path).name)}
        return (by_file | {normalise(each.name): each for _, each in self._given}).get(normalise(name))

    def _named(self, entry: Entry, name: str) -> Config | None:
        """A sheet may name a built-in, but never a file: it must not make the lab open one."""
        if config := self._given_as(name):
            return config
        if normalise(name) in map(normalise, builtin_names()):
            return self._amend(load_builtin(name))
        known = dict.fromkeys([*(config.name for _, config in self._given), *builtin_names()])
        mend = f"{suggest(name, known)} For a variant of your own, give a config whose name or file is called so."
        self._problems.add(entry.place.problem("variant", f"no config is called {quoted(name)}.", mend))
        return None
