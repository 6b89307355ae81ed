"""Can a player who is behind force a draw, and does waiting beat attacking?"""

from collections.abc import Mapping
from functools import partial

from sim.analysis.columns import Columns
from sim.config import Config
from sim.studies.review.checks import (
    FEW_USUAL_GAMES,
    Check,
    Duel,
    Matchup,
    Measurement,
    StageGames,
    estimate_of,
    metric_check,
)
from sim.studies.review.questions.strategy import HIDE, hider_check

_QUIET_TURNS = 20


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
    usual = Matchup(f"club{note}", FEW_USUAL_GAMES.bots, FEW_USUAL_GAMES.weight, changes)
    hider = hider_check(Duel("hider", 1_000, changes=changes, note=note), f"{HIDE}{note}")
    return [*_checks(usual, changes, note), metric_check("draws", f"draws{note}", "draw_rate", matchup=usual), hider]


def _checks(usual: Matchup, changes: Mapping[str, object], note: str) -> list[Check]:
    seeker, waiter = Duel("draw seeker", 1_000, "club", changes, note), Duel("waiter", 1_600, "attacker", changes, note)
    return [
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
