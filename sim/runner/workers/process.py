"""What runs in a worker process."""

import os
import signal
import threading
import time
from contextlib import AbstractContextManager, nullcontext, suppress

import psutil

from sim.bots.reseeding import GLOBAL_GENERATORS
from sim.config import BotSpec
from sim.engine import ENGINE_VERSION
from sim.errors import RunError
from sim.runner.chunks import play_chunk
from sim.runner.match import Chunk, Match, Played
from sim.runner.warmup import warm_up


def start_worker(parent_id: int) -> None:
    """Leave Ctrl-C to the main process, and do not outlive it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent_id,), daemon=True).start()


def _exit_with(parent_id: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)


def work(chunk: Chunk, seconds: float, engine_version: int) -> tuple[Played, float]:
    """Play as much of a chunk as the time allows. Returns the games and the seconds that they took."""
    if engine_version != ENGINE_VERSION:
        raise RunError(
            f"A worker has engine version {ENGINE_VERSION}, and this run needs version {engine_version}. "
            "Install the same release of lbf on every machine."
        )
    warm_up()
    with sole_use_of_generators(chunk.match):
        started = time.perf_counter()
        played = play_chunk(chunk, seconds)
        return played, time.perf_counter() - started


def sole_use_of_generators(match: Match) -> AbstractContextManager[object]:
    """Threads take turns at games with Python bots. Little is lost, since Python runs one thread at a time anyway."""
    compiled = all(isinstance(player.source, BotSpec) for player in match.players)
    return nullcontext() if compiled else GLOBAL_GENERATORS
