"""The numbers that stand for things in kernels. Run folders store some of them, so only add to the ends."""

from sim.config import effects
from sim.config.limits import MAX_COUNT, MAX_EFFECTS, MAX_HOUSE_RULES, MAX_SIDE, MAX_SPACE_KINDS, MAX_TOKEN_KINDS
from sim.config.model import SEATS, SIZES, SPACES

NONE = -1  # no space, token or action

WINNERS = (*SEATS, "draw")
FIRST, SECOND, NEITHER = range(3)

SIZE_COUNT = len(SIZES)
SMALL, MEDIUM, BIG, HUGE = range(SIZE_COUNT)

REASONS = ("captures", "wipeout", "both", "turn_limit", "rule", "quiet")
BY_CAPTURES, BY_WIPEOUT, BY_BOTH, BY_TURN_LIMIT, BY_RULE, BY_QUIET = range(len(REASONS))

# The invented kinds follow these. A cell is a space's kind and, for a current, its direction << KIND_BITS.
SPACE_KINDS = tuple(SPACES.values())
SEA, WRECK, NURSERY, PLANKTON, SURPRISE = map(SPACE_KINDS.index, ("sea", "wreck", "birth", "plankton", "surprise"))
CURRENT = len(SPACE_KINDS)
FIRST_INVENTED = CURRENT + 1
KIND_COUNT = FIRST_INVENTED + MAX_SPACE_KINDS
KIND_BITS = 4
KIND_MASK = (1 << KIND_BITS) - 1
DIRECTIONS = ("up", "right", "down", "left")  # clockwise
UP, EAST, DOWN, WEST = range(4)

USES = ("unlimited", "once_per_player", "once")
UNLIMITED, ONCE_PER_PLAYER, ONCE = range(3)

# What a game waits for. Those after OVER occur only inside `play`: go on with the effects, or with the turn.
DECISIONS = ("set_up", "step", "draw", "birth", "hook", "spin", "pick", "move", "grow", "pie", "roll")
SET_UP, STEP, DRAW, BIRTH, HOOK, SPIN, PICK, MOVE, GROW, PIE, ROLL, OVER, RESOLVE, RESUME = range(len(DECISIONS) + 3)

PLACINGS = ("first_then_second", "second_then_first", "alternate")
FIRST_THEN_SECOND, SECOND_THEN_FIRST, ALTERNATE = range(3)

MOMENTS = tuple(effects.MOMENTS)
AT_TURN_START, AFTER_STEP, AT_GAME_START, AT_TURN_END, AS_ACTION = map(
    MOMENTS.index, ("turn_start", "step", "game_start", "turn_end", "action")
)

# A script is a list of effects: a token's, then a kind of space's, then a house rule's.
SPACE_SCRIPTS = MAX_TOKEN_KINDS
RULE_SCRIPTS = SPACE_SCRIPTS + KIND_COUNT
SCRIPT_COUNT = RULE_SCRIPTS + MAX_HOUSE_RULES

# A slot holds the arguments of one effect: script * MAX_EFFECTS + its place. The conditions' slots follow.
EFFECT_SLOTS = SCRIPT_COUNT * MAX_EFFECTS
SLOT_COUNT = EFFECT_SLOTS + MAX_HOUSE_RULES * sum(bool(each.keys) for each in effects.CONDITIONS.values())
AT_THE_FISH, AT_ONE, AT_ALL = range(3)  # what an effect is aimed at
# The keys that say which fish. One that is not given is NONE.
OWNERS, AREAS, ROWS = ("own", "enemy"), ("tile", "beside"), ("home", "far", "edge")
ON_THE_TILE, BESIDE_THE_FISH = range(2)
HOME_ROW, FAR_ROW, EDGE = range(3)

MAX_SPACES = MAX_SIDE * MAX_SIDE
MAX_FISH = SIZE_COUNT * MAX_COUNT

# An action is a space (place, hook, pick, move), a token (draw), tile * 2 + LEFT or RIGHT (spin), NO or YES (grow, a
# swap of the pie), a face of the die (roll), or origin << SPACE_BITS | target (step). A token in hand is used as if
# from origin HAND + token, and a house rule is taken as an action as if from origin ACT + rule.
LEFT, RIGHT = range(2)
NO, YES = range(2)
SPACE_BITS = 10
SPACE_MASK = (1 << SPACE_BITS) - 1
ACTION_BITS = 2 * SPACE_BITS
HAND = MAX_SPACES
ACT = HAND + MAX_TOKEN_KINDS
FIRST_USE, FIRST_ACT, PASS = (origin << SPACE_BITS for origin in (HAND, ACT, ACT + MAX_HOUSE_RULES))
# Fish that pass through wrecks may each reach every space without one; steps are also written a few past their end.
MAX_ACTIONS = (MAX_SPACES // 2) ** 2 + MAX_FISH * (MAX_TOKEN_KINDS + MAX_HOUSE_RULES) + MAX_SPACES

# In a deal, each place holds its face's index * QUARTERS + its clockwise quarter turns.
QUARTERS = 4
