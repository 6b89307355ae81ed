"""Playing one chunk in this process."""

import math
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np

from sim.bots.network.weights import MEMBERS
from sim.bots.plugins import BotError, Chooser, describe_failure
from sim.bots.search.interrupting import interruptible
from sim.bots.search.searcher import Searcher, search_frames
from sim.bots.search.styles import encode_searchers
from sim.config import SEATS, Config
from sim.config.bots import BotSpec
from sim.engine.codes import NONE
from sim.engine.compiled.records import Array
from sim.engine.compiled.streams import stream_key
from sim.engine.encode import encode_rules
from sim.engine.events import usage_counters
from sim.engine.game import Game, IllegalAction, internals
from sim.engine.notation import action_text, deal_codes, deal_texts, token_names
from sim.engine.state import Rules
from sim.runner.game_loop import FINISHED, WAITING_FOR_PLUGIN, GameLoop, TracedAction, play_games
from sim.runner.match import GAMES_A_DEAL, TRACED_GAMES, Chunk, Held, Match, Played
from sim.runner.tally import COMEBACK, Tally, comeback_deficit, stored_comeback
from sim.runner.win_chances import ChanceTally

_EVENT_BUFFER = 16_384


def play_chunk(chunk: Chunk, seconds: float = math.inf, trace_all: bool = False) -> Played:
    """Play the chunk's games in order. After `seconds`, return those that are finished, once there is one."""
    match, games = chunk
    deadline = time.monotonic() + seconds
    rules = encode_rules(match.config)
    loop, searchers = _prepare_loop(match, rules, games.start)
    tallies, deals, buffer = Tally.many(len(games)), _given_deals(chunk, rules), TracedAction.many(_EVENT_BUFFER)
    chance_tallies = ChanceTally.many(1 if loop.reader == NONE else len(games))
    uses = np.zeros((len(games), len(usage_counters(match.config))), np.int32)
    play_loop = partial(
        play_games, rules, loop, searchers, search_frames(), tallies, chance_tallies, uses, deals, buffer
    )
    play_on = interruptible(play_loop, rules, list(searchers.flat))
    keep_below = games.stop if trace_all else TRACED_GAMES if match.traced else 0
    plugins = _PluginSeats(match, rules) if loop.is_plugin.any() else None
    loop.traced_below = games.stop if plugins else keep_below
    kept = [TracedAction.many(0)]
    with _own_global_randomness(plugins is not None):
        while True:
            status = play_on()
            if loop.traced:
                events = buffer[: loop.traced]
                loop.traced = 0
                if events[0]["game"] < keep_below:
                    kept.append(events.copy())
                if plugins:
                    plugins.watch(events, games.start + loop.finished)
            if status == FINISHED or (loop.finished and time.monotonic() > deadline):
                break
            if plugins and status == WAITING_FOR_PLUGIN:
                answer = plugins.ask(games.start + int(loop.finished), deals[loop.finished])
                loop.plugin_action, loop.plugin_options = answer
    events = np.concatenate(kept)
    events = events[events["game"] < min(keep_below, games.start + loop.finished)]
    done = slice(loop.finished)
    rows = _stored_rows(match.config, [tallies[done]] if loop.reader == NONE else [tallies[done], chance_tallies[done]])
    return Played(match.key, games.start, rows, deals[done], events, uses[done])


def action_texts(match: Match, rules: Rules, events: Array) -> list[str]:
    config = match.config
    names = config.board.width, token_names(config), list(config.house_rules)
    return [action_text(action, phase, rules, *names) for action, phase in events[["action", "phase"]].tolist()]


def _prepare_loop(match: Match, rules: Rules, first_game: int) -> tuple[GameLoop, Array]:
    learned = [seat for seat, player in enumerate(match.players) if player.is_learned]
    loop, searchers = GameLoop.new(), Searcher.many(len(SEATS) * (MEMBERS if learned else 1)).reshape(len(SEATS), -1)
    loop.is_learned[learned], loop.reader = True, min(learned, default=NONE)
    loop.deal_cycle = len(match.layouts) or 1
    loop.deal_held, loop.draws_held = Held(GAMES_A_DEAL) if match.repeats_deals else match.held
    loop.first_game, loop.given_deals, loop.plugin_action = first_game, bool(match.layouts), NONE
    loop.deal_key = stream_key(match.seed, match.stream, "deal")
    loop.draw_key = stream_key(match.seed, match.stream, "draw")
    loop.scorer.comeback_deficit = comeback_deficit(match.config)
    for index, counter in enumerate(usage_counters(match.config).values()):
        loop.scorer.usages[index] = counter
    for seat, player in enumerate(match.players):
        loop.bot_keys[seat] = stream_key(match.seed, match.stream, SEATS[seat])
        if isinstance(player.source, BotSpec):
            members = list(searchers[seat, : MEMBERS if player.is_learned else 1])
            encode_searchers(members, player.source, match.config, rules, player.ensemble)
        else:
            loop.is_plugin[seat] = True
    return loop, searchers


def _stored_rows(config: Config, tables: list[Array]) -> Array:
    """The tables side by side."""
    renamed = {COMEBACK: stored_comeback(config)}
    columns = {renamed.get(name, name): loop[name] for loop in tables for name in loop.dtype.names or ()}
    joined = np.empty(len(tables[0]), [(name, column.dtype) for name, column in columns.items()])
    for name, column in columns.items():
        joined[name] = column
    return joined


def _given_deals(chunk: Chunk, rules: Rules) -> Array:
    match, games = chunk
    if not match.layouts:
        return np.zeros((len(games), rules.tiles), np.int16)
    cycle = [match.layouts[game % len(match.layouts)] for game in games[: len(match.layouts)]]
    return np.resize(np.array(deal_codes(match.config.board, cycle), np.int16), (len(games), rules.tiles))


@contextmanager
def _own_global_randomness(needed: bool) -> Iterator[None]:
    """Plugins' games seed the global generators, so the caller's states are put back afterwards."""
    if not needed:
        yield
        return
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


class _PluginSeats:
    """Keeps a Game in step with the table, and puts the table's questions to the Python bots."""

    def __init__(self, match: Match, rules: Rules) -> None:
        self._match, self._rules = match, rules
        self._number = self._watched = NONE
        self._unplayed: list[str] = []
        self._bots: dict[int, Chooser] = {}

    def watch(self, events: Array, number: int) -> None:
        if number != self._watched:
            self._watched, self._unplayed = number, []
        self._unplayed += action_texts(self._match, self._rules, events[events["game"] == number])

    def ask(self, number: int, deal: Array) -> tuple[int, int]:
        """The action of the Python bot that is to move, and the number of legal ones."""
        config = self._match.config
        if number != self._number:
            self._number, self._bots = number, {}
            self._game = Game(config, layout=deal_texts(config.board, [deal.tolist()])[0])
            random.seed(self._seed("plugins"))
            np.random.seed(self._seed("plugins"))
        while self._unplayed and self._watched == number:
            self._game.play(self._unplayed.pop(0))
        seat = SEATS.index(str(self._game.to_move))
        player = self._match.players[seat]
        where = f"The bot {player.name!r}, in game {number} of {config.name}, turn {self._game.turn},"
        try:
            if seat not in self._bots:
                self._bots[seat] = player.for_one_game(config, self._seed(SEATS[seat]))
            action = self._bots[seat].choose(self._game.copy())
        except (Exception, SystemExit) as error:
            raise BotError(f"{where} raised {describe_failure(error)}") from error
        try:
            return internals(self._game).code(action), len(self._game.legal_actions())
        except IllegalAction as error:
            raise BotError(f"{where} chose an illegal action: {error}") from None

    def _seed(self, purpose: str) -> int:
        return int(stream_key(self._match.seed, self._match.stream, f"{purpose} {self._number}")) % 2**32
