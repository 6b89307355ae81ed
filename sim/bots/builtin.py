"""A built-in bot for one game at a time."""

import random
from functools import partial

from sim.bots.network.weights import MEMBERS, Ensemble
from sim.bots.reseeding import Reseedable
from sim.bots.search.choose import choose
from sim.bots.search.interrupting import interruptible
from sim.bots.search.searcher import Searcher, search_frames
from sim.bots.search.styles import encode_searchers
from sim.config.bots import BotSpec
from sim.engine.compiled.jit import entry
from sim.engine.compiled.records import Array
from sim.engine.compiled.streams import MAIN_STAGE, stream_key
from sim.engine.game import Game, internals
from sim.engine.state import Rules, State, Terrain


@entry
def _choose(rules: Rules, searcher: Searcher, frames: Array, state: State, terrain: Terrain) -> tuple[int, int]:
    return choose(rules, searcher, frames, state, terrain)


class Bot(Reseedable):
    """Chooses for whichever seat is to move, by the rules of the game that it is shown."""

    def __init__(self, spec: BotSpec, seed: int, name: str = "", ensemble: Ensemble | None = None) -> None:
        self.name, self._spec, self._ensemble = name or spec.kind, spec, ensemble
        self._start(seed)

    def reseed(self, seed: int) -> None:
        self._start(int(stream_key(self._seed, MAIN_STAGE, f"game {seed}")))

    def _start(self, seed: int) -> None:
        self._seed = seed
        self._members = list(Searcher.many(MEMBERS if self._spec.is_learned else 1))
        self._searcher = self._members[seed % len(self._members)]
        self._searcher.stream.counter = stream_key(seed, MAIN_STAGE, "lone bot")
        self._random = random.Random(seed)
        self._rules: Rules | None = None

    def choose(self, game: Game) -> str:
        """One legal action. For the seat `chance`, a fair draw."""
        if game.outcome:
            raise ValueError("The game is over, so there is nothing to choose.")
        if chances := game.chances():
            return self._random.choices(list(chances), list(chances.values()))[0]
        rules, position, text, _ = internals(game)
        if rules is not self._rules:
            self._rules = rules
            encode_searchers(self._members, self._spec, game.config, rules, self._ensemble)
        search = partial(_choose, rules, self._searcher, search_frames(), *position)
        action, _ = interruptible(search, rules, [self._searcher])()
        return text(action)
