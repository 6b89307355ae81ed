"""Compiled code ignores Ctrl-C, so a long search runs in another thread while this one listens."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from sim.bots.search.searcher import Searcher
from sim.engine.state import Rules

Result = TypeVar("Result")

_LONG_SEARCH = 500_000  # nodes times words: about a tenth of a second
_LISTEN_SECONDS = 0.05


def interruptible(search: Callable[[], Result], rules: Rules, searchers: Sequence[Searcher]) -> Callable[[], Result]:
    """After an interruption, whatever the search was working on is spoilt and must be dropped."""
    if max(searcher.node_budget for searcher in searchers) * rules.words < _LONG_SEARCH:
        return search

    def listen() -> Result:
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(search)
            try:
                while not wait([running], _LISTEN_SECONDS).done:
                    pass
                return running.result()
            finally:
                while not running.done():
                    for searcher in searchers:
                        searcher.nodes_left = 0  # again and again, since the search may overwrite it
                    wait([running], _LISTEN_SECONDS / 10)

    return listen
