"""Getting the compiled engine into this process."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cache

import numpy as np
from numba.core import event

from sim.bots.builtin import Bot
from sim.bots.network.training_loop import TrainingJob, all_inputs, blank_weights, train_member
from sim.bots.network.weights import Ensemble
from sim.bots.players import Player
from sim.bots.position_analysis.deal_values import opening_chances
from sim.bots.position_analysis.forced_wins import can_force
from sim.config import load
from sim.config.bots import BUILTIN_BOTS
from sim.disk import taking_turns
from sim.engine.compiled.cache import CacheUnwritable, cache_folder
from sim.engine.game import Game
from sim.runner.chunks import play_chunk
from sim.runner.match import Chunk, Match

COMPILING = "Compiling the engine. This happens once, and takes about half a minute."
WAITING = "Waiting for another lbf, which is compiling the engine."
GOING_ALONE = "Another lbf has stopped while compiling the engine, and may be suspended. Going on without it."
_loaded: set[Callable[[], None]] = set()


class _FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, announce: Callable[[], None]) -> None:
        self._announce = announce

    def on_start(self, _: object) -> None:
        self._announce()

    def on_end(self, _: object) -> None:
        pass


def warm_up(note: Callable[[str], None] = lambda text: None) -> None:
    """Load the engine, or compile it and say so. One process compiles while any others wait."""
    _load(_play_a_game, note, COMPILING)


def warm_up_single_moves(note: Callable[[str], None] = lambda text: None) -> None:
    """For bots that are asked from Python, an action at a time."""
    warm_up(note)
    _load(_ask_a_bot, note, "Compiling the bots for single moves. This happens once, and takes a few seconds.")


def warm_up_proofs(note: Callable[[str], None] = lambda text: None) -> None:
    warm_up(note)
    _load(_try_a_proof, note, "Compiling the search for forced wins. This happens once, and takes a few seconds.")


def warm_up_training(note: Callable[[str], None] = lambda text: None) -> None:
    warm_up(note)
    _load(_train_a_member, lambda _: None, "")  # training announces itself


def warm_up_openings(ensemble: Ensemble, note: Callable[[str], None]) -> None:
    def judge_an_opening() -> None:
        base = load("base")
        opening_chances(ensemble, base, np.zeros((1, len(base.board.pool))), turns=0, tries=1, seed=0)

    warm_up(note)
    _load(judge_an_opening, note, "Compiling the judging of openings. This happens once, and takes a few seconds.")


def _load(use_entries: Callable[[], None], note: Callable[[str], None], announcement: str) -> None:
    if use_entries in _loaded:
        return
    announce, tell_waiting = cache(lambda: note(announcement)), cache(lambda: note(WAITING))
    with ExitStack() as stack:
        try:
            has_turn = stack.enter_context(taking_turns(cache_folder() / "lock", tell_waiting, every=3))
        except OSError as error:
            raise CacheUnwritable.because_of(error) from None
        if not has_turn:
            note(GOING_ALONE)
        with event.install_listener("numba:compile", _FirstCompile(announce)):
            use_entries()
    _loaded.add(use_entries)


def _play_a_game() -> None:
    game, player = Game(load("base")), Player("random", BUILTIN_BOTS["random"])
    game.play(game.legal_actions()[0])
    play_chunk(Chunk(Match(game.config, (player, player), 0), range(1)))


def _ask_a_bot() -> None:
    Bot(BUILTIN_BOTS["random"], 0).choose(Game(load("base")))


def _try_a_proof() -> None:
    can_force(Game(load("base")), "first", last_turn=1, nodes=1, capture_will_do=False)


def _train_a_member() -> None:
    variants = [load("base")]
    train_member(TrainingJob(variants, blank_weights(len(all_inputs(variants)), 0, 0), np.uint64(0), 1, (0, 0)))
