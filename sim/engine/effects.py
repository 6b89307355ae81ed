"""What spaces and tokens do. An effect that needs a decision changes the phase; `play` takes it from there."""

from sim.config.limits import MAX_STEPS
from sim.config.model import EFFECTS
from sim.engine.actions import has_choice
from sim.engine.compiled.bits import locate
from sim.engine.compiled.jit import inline, kernel
from sim.engine.fish import remove_fish, resize_fish
from sim.engine.state import (
    BIRTH,
    DRAW,
    HOOK,
    NONE,
    NURSERY,
    PLANKTON,
    SMALL,
    SPIN,
    SURPRISE,
    Chart,
    Rules,
    State,
)

_GROW = EFFECTS.index("grow")
_SHRINK = EFFECTS.index("shrink")
_BIRTH = EFFECTS.index("birth")
_HOOK_OWN = EFFECTS.index("hook_own")
_HOOK_ENEMY = EFFECTS.index("hook_enemy")
_SPIN = EFFECTS.index("spin")
_SCORE = EFFECTS.index("score")
_EXTRA_STEP = EFFECTS.index("extra_step")
_END_TURN = EFFECTS.index("end_turn")


@inline
def refill_pile(rules: Rules, state: State) -> None:
    for token in range(rules.token_kinds):
        state.pile[token] = rules.pile[token]
    state.pile_size = rules.pile_size


@inline
def hook_fish(rules: Rules, state: State, seat: int, space: int) -> None:
    remove_fish(state, seat, space)
    state.captures[1 - seat] += rules.hooks_score
    if space == state.arrival:
        state.arrival = NONE


@inline
def _ask(rules: Rules, state: State, chart: Chart, phase: int) -> None:
    """Wait for the mover to pick a space, unless there is none."""
    before, state.phase = state.phase, phase
    if not has_choice(rules, state, chart):
        state.phase = before


@inline
def apply_space(rules: Rules, state: State, chart: Chart) -> None:
    """The effect of the space that a fish has just stepped onto."""
    word, bit = locate(state.arrival)
    spaces = chart.terrain.spaces
    if spaces[PLANKTON, word] & bit:
        if not state.fed[state.mover, word] & bit and resize_fish(state, state.arrival, 1) and rules.plankton_once:
            state.fed[state.mover, word] |= bit
    elif spaces[NURSERY, word] & bit:
        if state.supply[state.mover, SMALL]:
            state.tile = NONE if rules.birth_anywhere else rules.tile_of[state.arrival]
            _ask(rules, state, chart, BIRTH)
    elif spaces[SURPRISE, word] & bit:
        if not state.pile_size and rules.reshuffle:
            refill_pile(rules, state)
        if state.pile_size:
            state.tile = rules.tile_of[state.arrival]
            state.phase = DRAW


@kernel
def apply_effect(rules: Rules, state: State, chart: Chart, effect: int) -> None:
    """One effect of the token being resolved."""
    mover, drawer = state.mover, state.arrival
    if effect in (_GROW, _SHRINK):
        if drawer != NONE:
            resize_fish(state, drawer, 1 if effect == _GROW else -1)
    elif effect == _BIRTH:
        if state.supply[mover, SMALL]:
            _ask(rules, state, chart, BIRTH)
    elif effect == _HOOK_OWN and not rules.hook_by_choice:
        if drawer != NONE:
            hook_fish(rules, state, mover, drawer)
    elif effect in (_HOOK_OWN, _HOOK_ENEMY):
        state.hooked_seat = mover if effect == _HOOK_OWN else 1 - mover
        _ask(rules, state, chart, HOOK)
    elif effect == _SPIN:
        state.phase = SPIN
    elif effect == _SCORE:
        state.captures[mover] += 1
    elif effect == _EXTRA_STEP:
        if state.steps_taken + state.steps_left < MAX_STEPS:
            state.steps_left += 1
    elif effect == _END_TURN:
        state.steps_left = 0
