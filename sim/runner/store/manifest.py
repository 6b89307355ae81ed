"""What a run folder holds, and all that is needed to report on it: run.json as objects."""

from dataclasses import dataclass, field, replace
from typing import Any, cast

from sim.config import Config, from_dict, to_dict
from sim.engine import ENGINE_VERSION
from sim.engine.compiled.streams import MAIN_STAGE
from sim.run_file import AskedConfig, Caution, RunFile, StoredVariant
from sim.runner.match import NOTHING_HELD, Held

CONFIRM_STAGE = "confirm"
SCREENING_ERRORS = "screening_errors"  # in the details, by metric: see analysis/stats/shared_club.py


@dataclass(frozen=True, eq=False)
class Series:
    """The first `games` games of a match, under the name that they have in the tables."""

    name: str
    config: Config
    bots: tuple[str, str]
    games: int
    key: str
    stage: str = MAIN_STAGE
    traced: bool = False
    layouts: tuple[str, ...] = ()
    schedules: tuple[str, ...] = ("", "")  # for each seat with a learned bot, the name of its networks in the store
    held: Held = NOTHING_HELD
    is_screened: bool = False  # by a club that did not learn this variant alone


@dataclass
class Manifest:
    id: str
    command: str
    command_line: str  # to show; programs read `request`
    name: str
    seed: int
    tolerance: float
    bots: dict[str, dict[str, Any]]  # each bot's definition
    series: list[Series] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)  # whatever else the command's report needs
    request: dict[str, Any] = field(default_factory=dict)  # for the study's `from_values`; see `Request.as_used`
    configs: list[AskedConfig] = field(default_factory=list)  # those that were asked about, the baseline first
    cautions: list[Caution] = field(default_factory=list)  # for the end of the answer
    question: str = ""  # with the answer, as the latest report gave them
    answer: list[str] = field(default_factory=list)
    finished: bool = False
    games_done: dict[str, int] = field(default_factory=dict)  # in the store, by key
    files: list[str] = field(default_factory=list)  # the reports that were written
    engine_version: int = ENGINE_VERSION

    @property
    def seconds_per_turn(self) -> float | None:
        """The baseline's, as its `run` section serves for all variants."""
        return self.series[0].config.run.seconds_per_turn

    def stage(self, stage: str) -> list[Series]:
        return [series for series in self.series if series.stage == stage]

    def to_data(self) -> RunFile:
        variants = [
            {
                "name": series.name,
                "stage": series.stage,
                "bots": series.bots,
                "games": series.games,
                "games_done": self.games_done.get(series.key, 0),
                "store": series.key,
                "traced": series.traced,
                "layouts": series.layouts,
                **({"courses": series.schedules} if any(series.schedules) else {}),
                **({"held": series.held} if any(series.held) else {}),
                **({"screened": True} if series.is_screened else {}),
                "builtin": series.config.builtin,
                "config": to_dict(series.config),
            }
            for series in self.series
        ]
        data = {
            **{name: getattr(self, name) for name in _PLAIN_FIELDS},
            "games_done": sum(self.games_done.values()),
            "variants": variants,
        }
        return cast(RunFile, data)

    @classmethod
    def from_data(cls, data: RunFile) -> "Manifest":
        variants = data["variants"]
        return cls(
            **cast(dict[str, Any], {name: data.get(name) for name in _PLAIN_FIELDS}),
            series=[_series(variant) for variant in variants],
            games_done={variant["store"]: variant["games_done"] for variant in variants},
        )


_PLAIN_FIELDS = (
    *("engine_version", "id", "command", "command_line", "request", "configs", "question", "answer"),
    *("name", "seed", "tolerance", "bots", "finished", "files", "details", "cautions"),
)


def _series(data: StoredVariant) -> Series:
    first, second = data["bots"]
    config = replace(from_dict(data["config"]), builtin=data["builtin"])
    match = data["store"], data["stage"], data["traced"], tuple(data["layouts"])
    schedules, held = tuple(data.get("courses", ("", ""))), Held(*data.get("held", ()))
    return Series(data["name"], config, (first, second), data["games"], *match, schedules, held, "screened" in data)
