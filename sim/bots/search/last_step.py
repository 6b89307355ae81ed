"""Weighing the last step of a turn without playing it, where it meets only the boxed spaces and tokens.

Most of a search is such steps, and most of them come to nothing. This is a short cut and never a rule: it gives the
value and uses up the nodes that playing would, so a bot chooses the same with it as without. A test holds it to that.
House rules at the start of the opponent's turn can only lower a value, so with those it gives a bound, and saves nodes.
"""

from sim.bots.search.evaluation import danger, win_value
from sim.bots.search.searcher import MAX_PLIES, Searcher
from sim.config import Config
from sim.config.model import Effects
from sim.engine.actions import free_spaces, sure_targets
from sim.engine.codes import (
    AT_TURN_START,
    CURRENT,
    FIRST,
    FIRST_USE,
    NONE,
    NURSERY,
    PLANKTON,
    SEA,
    SECOND,
    SIZE_COUNT,
    SMALL,
    SPACE_BITS,
    SPACE_MASK,
    STEP,
    SURPRISE,
)
from sim.engine.compiled.bits import count_bits, locate
from sim.engine.compiled.jit import inline, plain
from sim.engine.ending import is_wiped_out, would_win
from sim.engine.fish import can_become, move_fish, occupied, size_at, worth_at
from sim.engine.notation import token_names
from sim.engine.state import Rules, State, Terrain

UNKNOWN_VALUE = plain(1 << 46)  # in place of a value: the step must be played

_UNKNOWN, _GAINS_NOTHING, _GROWS, _BREEDS, _FISHES = range(5)
_PROMISES: dict[Effects, int] = {
    (): _GAINS_NOTHING,
    ("spin",): _GAINS_NOTHING,
    ("grow",): _GROWS,
    ("birth",): _BREEDS,
    ("hook_own", "hook_enemy"): _FISHES,
}
_DEEPEST = 3  # plies: the step, the draw and the hook


def prepare_last_step(searcher: Searcher, config: Config, rules: Rules) -> None:
    # It does not end the turn, and so would judge the danger to a fish by a mark that is about to go.
    has_fading_marks = any(mark.lasts == "turn" and (mark.safe or mark.worth) for mark in config.marks.values())
    searcher.has_last_step = not (searcher.avoided_count or has_fading_marks)
    for token, name in enumerate(token_names(config)):
        promise = _PROMISES.get(tuple(config.token_effects[name]), _UNKNOWN)
        is_unusual = rules.is_kept[token] or (promise == _FISHES and (rules.hook_by_choice or rules.hooks_score))
        searcher.promises[token] = _UNKNOWN if is_unusual else promise


@inline
def ways_out(rules: Rules, searcher: Searcher, state: State, terrain: Terrain, ply: int, horizon: int) -> int:
    """Spaces of the first word that a fish can surely step to, or none if the mover's steps cannot be foreseen.

    While one of them is left after the step, the next turn begins as usual.
    """
    is_last = state.phase == STEP and state.steps_left == 1 and state.turn + 1 >= horizon
    if not (searcher.has_last_step and is_last and ply + _DEEPEST < MAX_PLIES):
        return 0
    if state.steps_owed[FIRST] or state.steps_owed[SECOND]:
        return 0
    theirs = sure_targets(rules, state, terrain, 1 - state.mover, False)
    must_be_theirs = rules.rules_at[AT_TURN_START] or rules.has_closing  # a lost turn would set off more
    return theirs if must_be_theirs else theirs | sure_targets(rules, state, terrain, state.mover, False)


@inline
def _leaves_a_way(rules: Rules, ways: int, disturbed: int) -> bool:
    return ways & ~(disturbed | disturbed << rules.width | disturbed >> rules.width) != 0


@inline
def _growth(searcher: Searcher, state: State, size: int) -> int:
    return searcher.fish[size + 1] - searcher.fish[size] if can_become(state, state.mover, size + 1) else 0


@inline
def _bit_in(word: int, space: int) -> int:
    own_word, bit = locate(space)
    return bit * (own_word == word)


@inline
def _birth(rules: Rules, searcher: Searcher, state: State, terrain: Terrain, origin: int, tile: int) -> int:
    """What a birth on the tile, or with NONE anywhere, gains once the fish has left its origin."""
    room, school = 0, state.school[state.mover]
    for word in range(rules.words):
        free_sea = terrain.sea[word] & ~(occupied(state, word) ^ _bit_in(word, origin))
        room |= free_sea if tile == NONE else free_sea & rules.tile_area[word, tile]
    gain = searcher.fish[SMALL] + searcher.school[school + 1] - searcher.school[school]
    return gain * (room != 0) * (state.supply[state.mover, SMALL] > 0)


@inline
def _fishing(
    rules: Rules, searcher: Searcher, state: State, size: int, target: int, enemies: int, value: int, ply: int
) -> tuple[int, int]:
    """The best that comes of losing the fish that drew at this ply, and the number of enemies that could be hooked."""
    school, choices, best = state.school[state.mover], 0, -UNKNOWN_VALUE
    for word in range(rules.words):
        catch = state.owned[word, 1 - state.mover] & rules.tile_area[word, rules.tile_of[target]]
        catch &= ~_bit_in(word, target)
        choices += count_bits(catch)
        for hooked in range(SIZE_COUNT):
            best = max(best, searcher.fish[hooked] if catch & state.sized[word, hooked] else best)
    loses, wins = is_wiped_out(rules, school - 1), choices > 0 and is_wiped_out(rules, enemies - 1)
    if loses or wins:
        return (int(wins) - int(loses)) * win_value(searcher, ply + (choices > 0)), choices
    value += searcher.school[school - 1] - searcher.school[school] - searcher.fish[size]
    return value + best + searcher.school[enemies] - searcher.school[enemies - 1] if choices else value, choices


@inline
def _quiet(
    rules: Rules, searcher: Searcher, state: State, terrain: Terrain, ways: int, action: int, value: int, alpha: int
) -> int:
    origin, target = action >> SPACE_BITS, action & SPACE_MASK
    if not _leaves_a_way(rules, ways, _bit_in(0, origin) | _bit_in(0, target)) or (
        rules.rules_at[AT_TURN_START] and value > alpha
    ):
        return UNKNOWN_VALUE
    searcher.nodes_left -= 1
    if value > alpha and searcher.threat:
        size, arrival = size_at(state, origin), state.arrival
        move_fish(rules, state, size, origin, target)
        value -= danger(rules, searcher, state, terrain, state.mover)
        move_fish(rules, state, size, target, origin)
        state.arrival = arrival
    return value


@inline
def _loud(
    rules: Rules,
    searcher: Searcher,
    state: State,
    terrain: Terrain,
    ways: int,
    action: int,
    value: int,
    alpha: int,
    ply: int,
) -> int:
    """Only for a step that wins, or that cannot be worth more than `alpha`."""
    origin, target, mover = action >> SPACE_BITS, action & SPACE_MASK, state.mover & 1
    (word, end), size, tile = locate(target), size_at(state, origin), rules.tile_of[target]
    kind = SEA if state.used[word, mover] & end and terrain.cells[target] < CURRENT else terrain.cells[target]
    enemies, score = state.school[1 - mover], state.captures[mover]
    if state.owned[word, 1 - mover] & end:
        victim = size_at(state, target)
        worth = worth_at(rules, state, target, victim)
        if would_win(rules, mover, score + worth, enemies - 1):
            searcher.nodes_left -= 1
            return win_value(searcher, ply)
        value += searcher.captures[mover, score + worth] - searcher.captures[mover, score]
        value += searcher.fish[victim] + searcher.school[enemies] - searcher.school[enemies - 1]
        enemies -= 1
    is_unusual = kind >= CURRENT or (kind == PLANKTON and rules.growth_is_optional)
    is_unusual |= kind == SURPRISE and rules.reshuffle and not state.pile_size
    growth, nodes, shares, disturbed = _growth(searcher, state, size), 1, 1, _bit_in(0, origin) | _bit_in(0, target)
    value += growth * (kind == PLANKTON)
    if kind == NURSERY:
        value += _birth(rules, searcher, state, terrain, origin, NONE if rules.birth_anywhere else tile)
    elif kind == SURPRISE and state.pile_size and state.draws[mover] < searcher.draws_searched:
        drawn, value, shares = value + searcher.surprise, 0, state.pile_size
        birth = _birth(rules, searcher, state, terrain, origin, tile)
        for token in range(rules.token_kinds):
            copies, promise = state.pile[token], searcher.promises[token]
            hope = drawn + growth * (promise == _GROWS) + birth * (promise == _BREEDS)
            if promise == _FISHES and copies:
                hope, hooks = _fishing(rules, searcher, state, size, target, enemies, drawn, ply + 1)
                nodes, disturbed = nodes + hooks, disturbed | state.owned[0, 1 - mover] & rules.tile_area[0, tile]
            is_unusual |= promise == _UNKNOWN and copies > 0
            value, nodes = value + copies * hope, nodes + (copies > 0)
    if (
        is_unusual
        or value > alpha * shares
        or searcher.nodes_left <= nodes
        or not _leaves_a_way(rules, ways, disturbed)
    ):
        return UNKNOWN_VALUE
    searcher.nodes_left -= nodes
    return value // shares if shares > 1 else value


@inline
def last_step_value(
    rules: Rules,
    searcher: Searcher,
    state: State,
    terrain: Terrain,
    ways: int,
    action: int,
    standing: int,
    alpha: int,
    ply: int,
) -> int:
    """What the search would make of an action that it plays at this ply, or UNKNOWN_VALUE."""
    if not ways or action >= FIRST_USE:
        return UNKNOWN_VALUE
    word, end = locate(action & SPACE_MASK)
    if free_spaces(state, terrain, SEA, word) & end:
        return _quiet(rules, searcher, state, terrain, ways, action, standing, alpha)
    return _loud(rules, searcher, state, terrain, ways, action, standing, alpha, ply)
