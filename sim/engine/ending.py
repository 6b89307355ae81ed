"""How a game ends."""

from sim.engine.codes import BY_BOTH, BY_CAPTURES, BY_RULE, BY_WIPEOUT, FIRST, NEITHER, OVER, SECOND
from sim.engine.compiled.jit import inline
from sim.engine.state import Rules, State


@inline
def is_wiped_out(rules: Rules, fish: int) -> bool:
    return fish < rules.min_fish


@inline
def would_win(rules: Rules, seat: int, captures: int, enemies: int) -> bool:
    """With these captures, and so many of the opponent's fish on the board. The search asks this too."""
    return (captures >= rules.goal[seat]) | is_wiped_out(rules, enemies)


@inline
def _has_claimed(state: State, seat: int) -> bool:
    return state.claimants >> seat & 1 != 0


@inline
def _has_won(rules: Rules, state: State, seat: int) -> bool:
    return would_win(rules, seat, state.captures[seat], state.school[1 - seat]) | _has_claimed(state, seat)


@inline
def check_end(rules: Rules, state: State) -> None:
    first, second = _has_won(rules, state, FIRST), _has_won(rules, state, SECOND)
    if first and second:
        state.phase, state.winner, state.reason = OVER, NEITHER, BY_BOTH
    elif first or second:
        winner = FIRST if first else SECOND
        state.phase, state.winner = OVER, winner
        otherwise = BY_RULE if _has_claimed(state, winner) else BY_WIPEOUT
        state.reason = BY_CAPTURES if state.captures[winner] >= rules.goal[winner] else otherwise


@inline
def end_at_limit(rules: Rules, state: State, reason: int) -> None:
    state.phase, state.winner, state.reason = OVER, NEITHER, reason
    if rules.most_captures_wins and state.captures[FIRST] != state.captures[SECOND]:
        state.winner = FIRST if state.captures[FIRST] > state.captures[SECOND] else SECOND
