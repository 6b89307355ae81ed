"""Getting the compiled engine into this process."""

from collections.abc import Callable
from functools import cache

from filelock import FileLock, Timeout
from numba.core import event

from sim.bots.builtin import Bot
from sim.bots.players import Player
from sim.config import load
from sim.config.bots import BUILTIN_BOTS
from sim.engine.compiled.jit import CacheUnwritable, cache_folder
from sim.engine.game import Game
from sim.runner.chunks import play_chunk
from sim.runner.match import Chunk, Match
from sim.runner.table import play_games

COMPILING = "Compiling the engine. This happens once, and takes about half a minute."


class _FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, announce: Callable[[], None]) -> None:
        self._announce = announce

    def on_start(self, _: object) -> None:
        self._announce()

    def on_end(self, _: object) -> None:
        pass


def warm_up(note: Callable[[str], None] = lambda text: None) -> None:
    """Load the engine, or compile it and say so. One process compiles while any others wait."""
    if play_games.signatures:  # type: ignore[attr-defined]
        return
    announce = cache(lambda: note(COMPILING))
    lock = FileLock(cache_folder() / "lock")
    try:
        lock.acquire(timeout=3)
    except Timeout:
        announce()
        lock.acquire()
    except OSError as error:
        raise CacheUnwritable.because_of(error) from None
    try:
        with event.install_listener("numba:compile", _FirstCompile(announce)):
            try:
                _use_every_entry()
            except CacheUnwritable:
                raise
            except Exception:
                # Damaged cache files fail in many ways. A fault of any other kind will fail again.
                for file in cache_folder().rglob("*.nb[ci]"):
                    file.unlink(missing_ok=True)
                _use_every_entry()
    finally:
        lock.release()


def _use_every_entry() -> None:
    config, spec = load("base"), BUILTIN_BOTS["random"]
    game = Game(config)
    game.play(Bot(spec, 0).choose(game))
    player = Player("random", spec)
    play_chunk(Chunk(Match(config, (player, player), 0), range(1)))
