"""What every study is asked, and the fields that several share."""

import itertools
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from sim.analysis.goals import Goal, fair_goal, parse_goal, refuse_learned
from sim.analysis.metrics import DEAL_SPREAD, DEFAULT_TOLERANCE, STANDOFF_RATE
from sim.bots.players import Player, find_player, seat_names
from sim.bots.plugins import Plugin, load_plugins
from sim.config import Config, ConfigError, load, notes
from sim.config.bots import BUILTIN_BOTS, CLUB
from sim.config.chain import module_named
from sim.config.limits import DEFAULT_GAMES, MAX_GAMES, MAX_SEED
from sim.config.modules import Module
from sim.config.reading.files import locate
from sim.run_file import AskedConfig
from sim.studies.request.form import Flag, Form, for_shell
from sim.studies.request.grid import check_variant_count
from sim.studies.request.overrides import with_override_note

Pair = tuple[Player, Player]
Texts = tuple[str, ...]

DEFAULT_PANEL = (CLUB, "greedy", "tactician", "expert", "aggressive", "cautious")
DEFAULT_BUDGET = 150_000
_SHARES = 1e-4, 0.49
_GOAL = "METRIC=LOW..HIGH"


def names_spread(goals: Sequence[Goal]) -> bool:
    return any(goal.metric == DEAL_SPREAD for goal in goals)


def names_standoffs(goals: Sequence[Goal]) -> bool:
    return any(goal.metric == STANDOFF_RATE for goal in goals)


def check_goals_agree(goals: Sequence[Goal]) -> None:
    for goal, other in itertools.permutations(goals, 2):
        are_opposed = (goal.direction, other.direction) == ("more", "less")
        if goal.metric == other.metric and (are_opposed or goal.bounds[0] > other.bounds[1]):
            raise ConfigError(f"--goal {goal} and --goal {other} cannot both be met. Keep one.")


def seated_club(configs: Sequence[Config], kinds: Collection[str] = (CLUB,)) -> str:
    """For a study that needs one: the first of `run.bots` that all the configs know as one of `kinds`, or the club."""
    for name in configs[0].run.bots:
        spec, *others = (config.bots.get(name, BUILTIN_BOTS.get(name)) for config in configs)
        if spec and spec.kind in kinds and all(other == spec for other in others):
            return name
    return CLUB


def games_flag(help_text: str) -> Flag:
    return Flag("--games", "whole", help_text, "N", limits=(1, MAX_GAMES))


GivenConfig = Annotated[str | Config, Flag("CONFIG", "config", "A YAML file, a built-in config or a run folder.")]
Vary = Annotated[
    Texts, Flag("--vary", "assignment", "A setting and its values: 0..4, 10..50:10 or a,b.", "KEY=VALUES", many=True)
]
Goals = Annotated[
    Texts,
    Flag(
        "--goal",
        "assignment",
        "What you want: a range, or =more or =less. Default: a fair first_score.",
        _GOAL,
        many=True,
    ),
]
Budget = Annotated[
    int,
    Flag(
        "--budget", "whole", f"The most games to play in all. Default: {DEFAULT_BUDGET}.", "N", limits=(100, MAX_GAMES)
    ),
]


@dataclass(frozen=True)
class Request(Form):
    """A question for the lab, as plain data. A subclass's docstring is the rest of its command's help."""

    command: ClassVar[str]
    question: ClassVar[str]
    examples: ClassVar[Sequence[str]]  # what follows `lbf COMMAND`
    purpose: ClassVar[Literal["main", "review", "improve", "playtest"]] = "review"  # its group in `lbf --help`
    function: ClassVar[str] = ""  # its name in `sim`, if that is not the command's

    _: KW_ONLY
    games: Annotated[int | None, games_flag("The most games for any one variant or deal.")] = None
    sets: Annotated[Texts, Flag("--set", "assignment", "Change a setting.", "KEY=VALUE", many=True)] = ()
    bots: Annotated[
        Texts | None,
        Flag(
            "--bots", "names", "Who plays; one name takes both seats. Default: the config's, or club.", "FIRST,SECOND"
        ),
    ] = None
    seed: Annotated[
        int | None,
        Flag(
            "--seed", "whole", "Another seed gives other games. Default: the config's, or 1.", "N", limits=(0, MAX_SEED)
        ),
    ] = None
    tolerance: Annotated[
        float,
        Flag(
            "--tolerance",
            "share",
            f"How far from 0.5 a first_score is still fair. Default: {DEFAULT_TOLERANCE}.",
            "SHARE",
            limits=_SHARES,
        ),
    ] = DEFAULT_TOLERANCE
    require: Annotated[
        Texts, Flag("--require", "assignment", "Exit with 1 unless the whole interval is inside.", _GOAL, many=True)
    ] = ()
    plugins: Annotated[Texts, Flag("--plugin", "path", "Load Python bots from this file.", "FILE", many=True)] = ()

    def check(self) -> list[str]:
        """Raises ConfigError unless the study can be played, and returns notes for the user. It writes nothing."""
        _ = self.configs, self.players, self.required
        return []

    def advice(self, config: Config) -> Sequence[str]:
        """What may be a mistake in one of its configs."""
        return notes(config)

    @classmethod
    def python_name(cls) -> str:
        return cls.function or cls.command

    def command_line(self, *others: Form) -> str:
        """The same request for a shell. A config that is in no file has no such form, and gives the Python call."""
        forms = self, *others
        if not any(isinstance(each, Config) for each in self.given_configs()):
            return " ".join(["lbf", self.command, *(for_shell(word) for form in forms for word in form.words())])
        arguments = (f"{field.name}={_argument(value)}" for form in forms for field, value in form.given())
        return f"sim.{self.python_name()}({', '.join(arguments)})"

    def as_used(self) -> dict[str, Any]:
        """What a run stores: every field, with the bots and the seed that it came to, whatever a later default is."""
        seed = self.present.run.seed if self.seed is None else self.seed
        return self.all_values() | {"bots": list(self.bots or self.implied_bots), "seed": seed}

    @property
    def implied_bots(self) -> Texts:
        """What --bots would have to say to seat those who play without it."""
        return tuple(dict.fromkeys(player.name for player in self.pair))

    def asked_configs(self) -> list[AskedConfig]:
        paths = {self.loaded(each).name: self._path(each) for each in self.given_configs() if isinstance(each, str)}
        return [{"name": name, "path": paths.get(name)} for name in dict.fromkeys(each.name for each in self.configs)]

    def _path(self, given: str) -> str:
        """The same on any system and in any copy of the working folder. What lies outside that stays as typed."""
        if given in self._held:
            return given
        source = locate(given, Path())
        path = Path(os.path.abspath(source.path))  # noqa: PTH100 (a link is kept, as the designer knows it by that name)
        return source.builtin or (path.relative_to(Path.cwd()).as_posix() if path.is_relative_to(Path.cwd()) else given)

    @cached_property
    def plugin_bots(self) -> dict[str, Plugin]:
        return load_plugins(self.plugins)

    @cached_property
    def configs(self) -> list[Config]:
        """Those of the fields of kind "config", with --set applied. The first is the baseline."""
        return list(map(self.loaded, self.given_configs()))

    def loaded(self, given: str | Config) -> Config:
        if isinstance(given, str) and given in self._held:
            return self._held[given]
        if isinstance(given, Config) and not self.sets:
            return given
        if isinstance(given, str) and given in self._read:
            return self._read[given]
        config = with_override_note(load(given, sets=self.sets, plugin_bots=self.plugin_bots), self.sets)
        return self._read.setdefault(given, config) if isinstance(given, str) else config

    def module(self, name: str) -> Module:
        """Each is read once, like a config."""
        if name not in self.modules_read:
            self.modules_read[name] = self._find_module(name).of_rules()
        return self.modules_read[name]

    def hold(self, configs: Mapping[str, Config], folder: Path, find_module: Callable[[str], Module]) -> None:
        """Let these stand for the files of their names, whatever those say by now, and seek other files in `folder`."""
        vars(self).update(_held=configs, folder=folder, _find_module=find_module)

    @cached_property
    def modules_read(self) -> dict[str, Module]:
        """By the names that they were given by. It is complete once the request is checked."""
        return {}

    @cached_property
    def _find_module(self) -> Callable[[str], Module]:
        return module_named

    @cached_property
    def folder(self) -> Path:
        """What its paths start from."""
        return Path()

    @cached_property
    def _held(self) -> Mapping[str, Config]:
        return {}

    @cached_property
    def _read(self) -> dict[str, Config]:
        """Each file is read once: it may be a pipe, or be edited meanwhile."""
        return {}

    @property
    def present(self) -> Config:
        """The game that is asked about. Its `run` section and its bots serve for all variants."""
        return self.configs[0]

    @property
    def players(self) -> Sequence[Player]:
        """All who take part."""
        return self.pair

    def chosen_bots(self, kinds: Collection[str] = ()) -> Texts:
        """--bots, else the config's `run.bots`, which default to the club. With `kinds`, see `seated_club`."""
        if self.bots is not None:
            return self.bots
        return (seated_club(self.configs, kinds),) if kinds else self.present.run.bots

    @cached_property
    def pair(self) -> Pair:
        first, second = seat_names(self.chosen_bots())
        return self.player(first), self.player(second)

    @property
    def bot_pairs(self) -> list[Pair]:
        """All whose games a goal is about."""
        return [self.pair]

    @cached_property
    def required(self) -> list[Goal]:
        return self._measurable([parse_goal(text, "--require") for text in self.require])

    @property
    def measures_spread(self) -> bool:
        """Whether the variants that the answer is about play further games, for their deal_spread."""
        return self.screens_spread

    @property
    def screens_spread(self) -> bool:
        """Whether all variants do."""
        return names_spread(self.required)

    @property
    def screens_standoffs(self) -> bool:
        """Whether variants that are only screened have their standoff_rate measured. Quoted ones always do."""
        return False

    def player(self, name: str) -> Player:
        return find_player(name, self.present, self.plugin_bots)

    def games_each(self, default: int = DEFAULT_GAMES) -> int:
        return self.games or self.present.run.games or default

    def read_goals(self, texts: Texts) -> list[Goal]:
        return self._measurable([parse_goal(text) for text in texts]) or [fair_goal(self.tolerance)]

    def _measurable(self, goals: list[Goal]) -> list[Goal]:
        for pair in self.bot_pairs:
            if not any(player.is_learned for player in pair):
                refuse_learned(goals, (player.name for player in pair))
            if names_standoffs(goals) and not all(player.is_learned for player in pair):
                raise ConfigError(f"{STANDOFF_RATE} is measured only where club or master has both seats.")
        return goals

    def given_configs(self) -> list[str | Config]:
        values = [(flag.many, getattr(self, name)) for name, flag, _ in self.fields() if flag.kind == "config"]
        return [each for many, value in values for each in (value if many else [value])]


@dataclass(frozen=True, kw_only=True)
class LineupRequest(Request):
    """For a study whose variants all play the same game numbers, with one pair of bots or with a whole panel."""

    games: Annotated[int | None, games_flag(f"Games for each variant. Default: the config's, or {DEFAULT_GAMES}.")] = (
        None
    )
    precision: Annotated[
        float | None,
        Flag(
            "--precision",
            "share",
            "Play until first_score is known to within this, or --games is reached.",
            "SHARE",
            limits=_SHARES,
        ),
    ] = None
    panel: Annotated[bool, Flag("--panel", "switch", f"Repeat the study with each of: {','.join(DEFAULT_PANEL)}.")] = (
        False
    )
    panel_bots: Annotated[Texts | None, Flag("--panel-bots", "names", "Like --panel, with these bots.", "A,B,...")] = (
        None
    )
    spread: Annotated[
        bool, Flag("--spread", "switch", f"Measure {DEAL_SPREAD} too. That takes as many games again.")
    ] = False

    @property
    def screens_spread(self) -> bool:
        return self.spread or super().screens_spread

    @property
    def players(self) -> Sequence[Player]:
        return [*self.pair, *self.panel_players]

    def as_used(self) -> dict[str, Any]:
        return super().as_used() | {"panel_bots": [player.name for player in self.panel_players] or None}

    @cached_property
    def panel_players(self) -> list[Player]:
        names = self.panel_bots if self.panel_bots is not None else DEFAULT_PANEL if self.panel else ()
        players = {player.name: player for player in map(self.player, names)}
        if len(players) == 1:
            raise ConfigError("A panel needs at least two different bots, as in --panel-bots club,tactician.")
        return list(players.values())

    @property
    def bot_pairs(self) -> list[Pair]:
        """The lead pair, then each other bot of the panel against itself."""
        return [self.pair, *((player, player) for player in self.panel_players if (player, player) != self.pair)]

    def series_name(self, variant: str, pair: Pair) -> str:
        return variant if pair is self.pair else f"{variant} [{pair[0].name}]"

    def check_lineup(self, variants: Sequence[str]) -> None:
        check_variant_count(len(variants) * len(self.bot_pairs))
        names = [self.series_name(variant, pair) for pair in self.bot_pairs for variant in variants]
        if len(set(names)) < len(names):
            raise ConfigError("A variant's name clashes with the name that --panel gives to another. Rename it.")


def _argument(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_argument, value))}]"
    return f"<the config {value.name}>" if isinstance(value, Config) else repr(value)
