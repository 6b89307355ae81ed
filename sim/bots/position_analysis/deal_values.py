"""What a club makes of many deals: it plays the first turns of each, and then judges the position."""

import numpy as np

from sim.bots.network.inference import SURE, network_value
from sim.bots.network.weights import MEMBERS, Ensemble
from sim.bots.search.choose import choose
from sim.bots.search.searcher import ONE_ACTION, Searcher, search_frames
from sim.bots.search.styles import encode_searchers
from sim.config import BUILTIN_BOTS, Config
from sim.engine.codes import FIRST, OVER, SECOND, STEP
from sim.engine.compiled.jit import entry
from sim.engine.compiled.records import Array, Record
from sim.engine.compiled.streams import Stream, open_stream, stream_key
from sim.engine.deal import chance_action, is_chance, start_game
from sim.engine.encode import encode_rules
from sim.engine.play import play
from sim.engine.state import Rules, State, Terrain

_OPENINGS_A_CALL = 128  # compiled code ignores Ctrl-C


class OpeningTable(Record):
    turns: int
    draw_key: np.uint64
    bot_key: np.uint64
    draw_stream: Stream
    state: State
    terrain: Terrain


@entry
def _play_openings(
    rules: Rules, opening: OpeningTable, members: Array, frames: Array, deals: Array, first: int, values: Array
) -> None:
    state, terrain = opening.state, opening.terrain
    for index in range(len(deals)):
        number = first + index
        searcher = members[number % MEMBERS]
        start_game(rules, state, terrain, deals[index])
        open_stream(opening.draw_stream, opening.draw_key, number)
        open_stream(searcher.stream, opening.bot_key, number)
        while state.phase != OVER and (state.turn <= opening.turns or state.phase != STEP):
            if is_chance(state):
                action = chance_action(opening.draw_stream, state)
            else:
                action = choose(rules, searcher, frames, state, terrain)[0]
            play(rules, state, terrain, searcher.log, action)
        if state.phase == OVER:
            values[index] = MEMBERS * SURE * (int(state.winner == FIRST) - int(state.winner == SECOND))
        else:
            value = 0
            for member in members:
                value += network_value(rules, member.network, member.reach, state, terrain)
            values[index] = value if state.mover == FIRST else -value


def opening_chances(ensemble: Ensemble, config: Config, deals: Array, turns: int, tries: int, seed: int) -> Array:
    """The first player's chance after the set-up and so many turns: a row for each deal, and a column for each try.

    One member plays both seats, looking one action ahead, and all judge. `deals` has a row of tile codes for each.
    """
    rules, members, opening, frames = encode_rules(config), Searcher.many(MEMBERS), OpeningTable.new(), search_frames()
    encode_searchers(list(members), BUILTIN_BOTS["club"], config, rules, ensemble)
    for member in members:
        member.horizon, member.root_width = ONE_ACTION, 1
    opening.turns = turns
    opening.draw_key, opening.bot_key = (stream_key(seed, "openings", purpose) for purpose in ("draw", "first"))
    repeated = np.repeat(np.asarray(deals, np.int16), tries, axis=0)
    values = np.zeros(len(repeated), np.int64)
    for first in range(0, len(values), _OPENINGS_A_CALL):
        part = slice(first, first + _OPENINGS_A_CALL)
        _play_openings(rules, opening, members, frames, repeated[part], first, values[part])
    return np.asarray((values.reshape(-1, tries) / (MEMBERS * SURE) + 1) / 2)
