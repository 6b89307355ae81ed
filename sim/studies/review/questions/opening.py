"""Is there a choice of first turns, and can anything be forced in the first few?"""

from functools import partial

import numpy as np

from sim.analysis.columns import Columns
from sim.bots.position_analysis.action_values import ActionValues
from sim.bots.position_analysis.forced_wins import can_force
from sim.config import SEATS, Config
from sim.engine.compiled.records import Array
from sim.engine.game import Game, internals
from sim.runner.warmup import warm_up_proofs
from sim.studies.review.checks import USUAL_PLAY, Check, Measurement, StageGames, estimate_of, typical_game
from sim.studies.review.openings import played_until
from sim.studies.review.thresholds import EARLY_TURNS, NEARLY_AS_GOOD

_GAMES_A_STEP = 40  # one set-up is studied for this many games, times the steps of a turn
_FEWEST_SET_UPS, _MOST_SET_UPS = 24, 400
_NODES = 200_000  # for one proof
_MOST_LINES = 24  # that are followed into a further action of the first turn
_MOST_ACTIONS = 60


def checks(config: Config) -> list[Check]:
    subjects = {"good_turns": "good first turns", "forced_win": "forced win", "forced_capture": "forced capture"}
    return [Check(kind, subject, (USUAL_PLAY,), partial(_read, kind)) for kind, subject in subjects.items()]


def first_turn_chances(game: Game, action_values: ActionValues) -> list[float]:
    """The first player's chance in each position that turn 1 can lead to. A draw from the pile ends a line."""
    chances: list[float] = []
    lines = [game]
    for _ in range(_MOST_ACTIONS):
        reached: dict[bytes, Game] = {}
        for line in lines:
            for action in line.legal_actions():
                after = line.copy()
                after.play(action)
                reached.setdefault(_position(after), after)
        lines = [each for each in reached.values() if _is_opening(each)]
        chances += [action_values.first_chance(each) for each in reached.values() if not _is_opening(each)]
        if len(lines) > _MOST_LINES:
            lines = sorted(lines, key=action_values.first_chance)[-_MOST_LINES:]
    return chances


def turn_forced_by(game: Game, capture_will_do: bool) -> int:
    """The turn by which a seat can force it, or 0. Odd turns are the first player's."""
    if game.outcome or game.to_move == "chance":
        return game.turn if game.outcome and game.outcome.winner in SEATS else 0
    turns = range(game.turn, EARLY_TURNS + 1)
    return next((turn for turn in turns if can_force(game, SEATS[(turn - 1) % 2], turn, _NODES, capture_will_do)), 0)


def _is_opening(game: Game) -> bool:
    return game.turn == 1 and game.to_move == SEATS[0]


def _position(game: Game) -> bytes:
    state, terrain = internals(game).position
    parts: tuple[Array, ...] = (
        state.owned,
        state.sized,
        state.used,
        state.captures,
        state.hands,
        state.steps_owed,
        terrain.cells,
    )
    parts += state.marked, state.expiring, state.used_rules, state.lost
    return b"".join(part.tobytes() for part in parts) + f"{game.decision} {game.steps_left}".encode()


def _study_set_ups(stage_games: StageGames) -> dict[str, list[int]]:
    """Those of the club's first games, but for copies."""
    series, games = stage_games.series(USUAL_PLAY), stage_games.games(USUAL_PLAY)
    count = min(max(len(games) // (_GAMES_A_STEP * max(series.config.turn.steps)), _FEWEST_SET_UPS), _MOST_SET_UPS)
    numbers = games[:count].drop_duplicates("fingerprint")["game"].tolist()
    ensemble = stage_games.run.ensemble(series.schedules[0])
    assert ensemble, "the club has just played with them"
    warm_up_proofs(stage_games.run.note)
    action_values = ActionValues(ensemble, series.config)
    found: dict[str, list[int]] = {"games": numbers, "good_turns": [], "forced_win": [], "forced_capture": []}
    for game in played_until(stage_games.run, series, numbers, turn=1):
        chances = np.array(first_turn_chances(game, action_values) if _is_opening(game) else [0])
        found["good_turns"].append(int((chances >= chances.max(initial=0) - NEARLY_AS_GOOD).sum()))
        found["forced_win"].append(win := turn_forced_by(game, capture_will_do=False))
        found["forced_capture"].append(0 if win else turn_forced_by(game, capture_will_do=True))
    return found


def _read(kind: str, stage_games: StageGames) -> Measurement:
    """The detail of a forced result is the turn by which it most often comes."""
    studied = stage_games.cached("set_ups", partial(_study_set_ups, stage_games))
    numbers, values = np.array(studied["games"]), np.array(studied[kind])
    games, relevant = Columns(stage_games.games(USUAL_PLAY)).take(numbers), np.zeros(numbers.max() + 1, bool)
    if kind == "good_turns":
        relevant[numbers] = values == values.min()
        return Measurement(estimate_of(games, "mean", values), typical_game(stage_games, USUAL_PLAY, relevant))
    turn = int(np.bincount(values[values > 0], minlength=1).argmax())
    relevant[numbers] = values == turn
    # The club need not find what can be forced, so a game in which it did is the one to watch.
    happened = (stage_games.games(USUAL_PLAY)["turns"].to_numpy()[: len(relevant)] <= turn) & relevant
    example = typical_game(stage_games, USUAL_PLAY, happened if happened.any() else relevant)
    return Measurement(estimate_of(games, "rate", values > 0), example, turn)
