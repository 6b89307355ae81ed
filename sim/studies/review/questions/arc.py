"""How long is a game, when is it decided, and is there any drama in it?"""

from functools import partial

import numpy as np
import pandas as pd

from sim.analysis.columns import Array, Columns
from sim.config import Config
from sim.config.possibilities import Possibilities
from sim.runner.match import TRACED_GAMES
from sim.studies.review.checks import (
    USUAL_PLAY,
    Check,
    Measurement,
    StageGames,
    estimate_of,
    metric_check,
    typical_game,
)

_TURNS = (2, 4, 6, 8, 10, 12, 16, 20, 24, 30, 40, 60, 100)  # even, so that both players have had as many
_FEWEST_LEADERS = 30


def checks(config: Config) -> list[Check]:
    first_blood = metric_check("first_blood", "first capture wins", "first_capture_win_rate", _first_capture_won)
    return [
        metric_check("length", "median length", "turns_p50"),
        metric_check("long_length", "length of nine games in ten", "turns_p90"),
        Check("tail", "long games", (USUAL_PLAY,), _tail),
        metric_check("decided", "decided at turn", "decided_turn"),
        metric_check("foregone", "played after the decision", "after_decided_share", _decided_early),
        Check("halfway", "leader halfway", (USUAL_PLAY,), _leader_halfway),
        *[first_blood] * (min(config.win.captures) > Possibilities(config).least_worth),
        metric_check("drama", "drama", "drama", lambda games: (games["drama"] <= games["drama"].median()).to_numpy()),
        *(
            Check("leader", f"leader at turn {turn}", (USUAL_PLAY,), partial(_leader, turn), str(turn))
            for turn in _TURNS
        ),
    ]


def _first_capture_won(games: pd.DataFrame) -> Array:
    return np.asarray(games["first_to_capture"].astype(str) == games["winner"].astype(str))


def _decided_early(games: pd.DataFrame) -> Array:
    return np.asarray(games["decided_turn"] < games["turns"] / 2)


def _tail(stage_games: StageGames) -> Measurement:
    """The detail is the median length."""
    games = stage_games.games(USUAL_PLAY)
    median = float(games["turns"].median())
    long = (games["turns"] > 2 * median).to_numpy()
    return Measurement(estimate_of(Columns(games), "rate", long), typical_game(stage_games, USUAL_PLAY, long), median)


def _leader_halfway(stage_games: StageGames) -> Measurement | None:
    """A second witness to a foregone ending, which does not rest on the club's own estimates."""
    return _leader(2 * max(round(stage_games.games(USUAL_PLAY)["turns"].median() / 4), 1), stage_games)


def _leader(turn: int, stage_games: StageGames) -> Measurement | None:
    """Of the games that go on after this turn with a player ahead in captures, the share that this player wins."""
    games = stage_games.games(USUAL_PLAY)[:TRACED_GAMES]
    events = stage_games.usual_events
    last = events[events["turn"] <= turn].drop_duplicates("game", keep="last")  # every game has its set-up there
    lead = (last["first_captures"].astype(int) - last["second_captures"].astype(int)).to_numpy()
    counted = (lead != 0) & (games["turns"] > turn).to_numpy()
    if counted.sum() < min(_FEWEST_LEADERS, len(games) / 4):
        return None
    won = games["winner"].astype(str).to_numpy() == np.where(lead > 0, "first", "second")
    found = estimate_of(Columns(games), "rate", won, counted)
    return Measurement(found, typical_game(stage_games, USUAL_PLAY, won & counted), turn)
