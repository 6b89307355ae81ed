"""Does anybody attack unless pushed? Can a player who is behind force a draw, and does waiting beat attacking?"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from sim.analysis.columns import Columns
from sim.analysis.metrics import HEADLINE
from sim.config import Config, ConfigError, change
from sim.studies.findings.standoffs import ended_by_a_limit, share_at_a_limit, unpushed_series
from sim.studies.review.checks import (
    FEW_USUAL_GAMES,
    Check,
    Duel,
    ExampleGame,
    Matchup,
    Measurement,
    StageGames,
    estimate_of,
    metric_check,
)
from sim.studies.review.questions.strategy import HIDE, hider_check

_QUIET_TURNS = 20
HUNGER, HUNGER_EVERY = "hunger", 3


def checks(config: Config) -> list[Check]:
    return _checks(FEW_USUAL_GAMES, {}, "")


def remedy(config: Config) -> dict[str, object]:
    """A limit on quiet turns, or a tighter one, at which the player who is behind loses."""
    limit = config.win.quiet_turns
    turns = max(limit // 2, 1) if limit else _QUIET_TURNS
    return {"win.quiet_turns": min(turns, config.win.turn_limit), "win.at_limit": "most_captures"}


def remedy_checks(config: Config) -> list[Check]:
    """The same again with the remedy, and the two things that it may make worse."""
    changes = remedy(config)
    note = f" with quiet_turns {changes['win.quiet_turns']}"
    usual = Matchup(f"club{note}", FEW_USUAL_GAMES.bots, FEW_USUAL_GAMES.weight, changes, seeks_standoffs=True)
    hider = hider_check(Duel("hider", 1_000, changes=changes, note=note), f"{HIDE}{note}")
    return [*_checks(usual, changes, note), metric_check("draws", f"draws{note}", "draw_rate", matchup=usual), hider]


def hunger_turn(config: Config) -> int:
    return max(config.win.turn_limit // 5, 1)


def hunger(config: Config) -> dict[str, object]:
    """A limit leaves level players content to wait. If both lose fish, the one who would run out first must act."""
    rule = {"when": "turn_start", "if": {"from_turn": hunger_turn(config), "every": HUNGER_EVERY}, "do": ["hook_own"]}
    return {f"house_rules.{HUNGER}": rule}


def hunger_checks(config: Config) -> list[Check]:
    """With the seat, which such a rule may tip."""
    try:
        change(config, changes := hunger(config))
    except ConfigError:
        return []  # the game has no room for the rule
    note = f" with {HUNGER}"
    usual = Matchup(f"club{note}", FEW_USUAL_GAMES.bots, FEW_USUAL_GAMES.weight, changes, seeks_standoffs=True)
    return [
        _standoff_check(usual, note),
        replace(metric_check("seat", f"club{note}", HEADLINE, matchup=usual), thing="club"),
    ]


def _standoff_check(usual: Matchup, note: str) -> Check:
    def read(stage_games: StageGames) -> Measurement | None:
        if not (series := unpushed_series(stage_games.run, stage_games.series(usual))):
            return None
        games = stage_games.run.games(series)
        return Measurement(share_at_a_limit(games), ExampleGame(series, int(ended_by_a_limit(games).argmax())))

    return Check("standoff", f"stand-offs{note}", (usual,), read)


def _checks(usual: Matchup, changes: Mapping[str, object], note: str) -> list[Check]:
    seeker, waiter = Duel("draw seeker", 1_000, "club", changes, note), Duel("waiter", 1_600, "attacker", changes, note)
    return [
        _standoff_check(usual, note),
        metric_check(
            "stalls",
            f"turn limit{note}",
            "turn_limit_rate",
            lambda games: (games["reason"] == "turn_limit").to_numpy(),
            usual,
        ),
        Check("draw_seeker", f"draw seeker{note}", seeker.matchups, partial(_saved, seeker)),
        Check("waiter", f"waiting{note}", waiter.matchups, waiter.score),
    ]


def _saved(duel: Duel, stage_games: StageGames) -> Measurement | None:
    """Of the games that it ended behind, the share that it drew."""
    games = duel.games(stage_games)
    behind = games["lead"] < 0
    saved = behind & (games["points"] == 0.5)
    found = estimate_of(Columns(games), "rate", saved.to_numpy(), behind.to_numpy())
    return Measurement(found, duel.example(stage_games, saved)) if found.n else None
