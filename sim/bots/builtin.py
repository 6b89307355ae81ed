"""A built-in bot for one game at a time."""

import random
from functools import partial

from sim.bots.dice import HasDice
from sim.bots.learning.brains import MEMBERS, Brains
from sim.bots.thinking.brain import Brain, search_frames
from sim.bots.thinking.choose import choose
from sim.bots.thinking.interrupting import interruptible
from sim.bots.thinking.styles import encode_brains
from sim.config.bots import BotSpec
from sim.engine.compiled.jit import entry
from sim.engine.compiled.records import Array
from sim.engine.compiled.streams import MAIN_STAGE, stream_key
from sim.engine.game import Game, internals
from sim.engine.state import Chart, Rules, State


@entry
def _choose(rules: Rules, brain: Brain, frames: Array, state: State, chart: Chart) -> tuple[int, int]:
    return choose(rules, brain, frames, state, chart)


class Bot(HasDice):
    """Chooses for whichever seat is to move, by the rules of the game that it is shown."""

    def __init__(self, spec: BotSpec, seed: int, name: str = "", brains: Brains | None = None) -> None:
        self.name, self._spec, self._known = name or spec.kind, spec, brains
        self._start(seed)

    def reseed(self, seed: int) -> None:
        self._start(int(stream_key(self._seed, MAIN_STAGE, f"game {seed}")))

    def _start(self, seed: int) -> None:
        self._seed = seed
        self._members = list(Brain.many(MEMBERS if self._spec.is_learned else 1))
        self._brain = self._members[seed % len(self._members)]
        self._brain.stream.counter = stream_key(seed, MAIN_STAGE, "lone bot")
        self._dice = random.Random(seed)
        self._rules: Rules | None = None

    def choose(self, game: Game) -> str:
        """One legal action. For the seat `chance`, a fair draw."""
        if game.outcome:
            raise ValueError("The game is over, so there is nothing to choose.")
        if chances := game.chances():
            return self._dice.choices(list(chances), list(chances.values()))[0]
        rules, position, text, _ = internals(game)
        if rules is not self._rules:
            self._rules = rules
            encode_brains(self._members, self._spec, game.config, rules, self._known)
        search = partial(_choose, rules, self._brain, search_frames(), *position)
        action, _ = interruptible(search, rules, [self._brain])()
        return text(action)
