"""Settings that can have no effect in the game that the others describe."""

from collections.abc import Iterable, Iterator

from sim.config.assembly import lookup
from sim.config.effects import Trait
from sim.config.model import BOXED_SPACES, SIZES
from sim.config.possibilities import Possibilities
from sim.config.schema.catalogue import Key
from sim.config.schema.paths import CHILDREN, SETTINGS, pattern_of

IdleCheck = tuple[str, bool, str]  # a key, whether it is idle, and why


def idle_settings(possible: Possibilities) -> Iterator[str]:
    """A sentence for each setting that is off its default to no purpose."""
    for key, why in (as_if_default(possible) | never_read(possible)).items():
        value = lookup(possible.config, key)
        is_left_out = key[:2] == ("fish", "supply") and not any(value)
        if not is_left_out and not SETTINGS[pattern_of(key)].is_default(value):
            yield f"{'.'.join(key)} has no effect, since {why}."


def never_read(possible: Possibilities) -> dict[Key, str]:
    """The settings whose value no game turns on, each with the reason."""
    return _idle(check for checks in (_options, _dealing, _sizes, _spaces, _house_rules) for check in checks(possible))


def as_if_default(possible: Possibilities) -> dict[Key, str]:
    """The settings whose value plays as their default does, though another might not."""
    return _idle(_like_defaults(possible))


def _idle(checks: Iterable[IdleCheck]) -> dict[Key, str]:
    found: dict[Key, str] = {}
    for dotted, idle, why in checks:
        if idle:
            found.setdefault(tuple(dotted.split(".")), why)
    return found


def _like_defaults(possible: Possibilities) -> Iterator[IdleCheck]:
    config = possible.config
    turn, win, fish = config.turn, config.win, config.fish
    yield "turn.opening_steps", turn.opening_steps == turn.steps.first, "turn.steps gives as many"
    yield "win.quiet_turns", (win.quiet_turns or 0) >= win.turn_limit, "win.turn_limit comes no later"
    yield "fish.placing", fish.placing == "alternate" and fish.start.first == 1, "the first player places one fish"
    yield "fish.start_as", {*fish.start_as.first, *fish.start_as.second} == {SIZES[0]}, "fish start small anyway"
    for name, size in config.sizes.items():
        changed = {*size.eats} ^ {*SETTINGS["sizes", name, "eats"].default}
        why = "it differs from the usual only in sizes that no fish has"
        yield f"sizes.{name}.eats", not changed & possible.sizes, why


def _options(possible: Possibilities) -> Iterator[IdleCheck]:
    config, kinds = possible.config, possible.kinds
    sizes = [config.sizes[size] for size in possible.sizes]
    one_tile = len(config.board.layout) == len(config.board.layout[0]) == 1
    for key in ("rules.plankton", "rules.growth"):
        yield key, "plankton" not in kinds, "no tile in play has a plankton space (P)"
        yield key, not possible.growing, "no larger figure is there to grow into"
    yield "rules.birth", "birth" not in kinds, "no tile in play has a birth space (B)"
    yield "rules.birth", one_tile, "the board is one tile"
    yield "rules.wrecks", "wreck" not in kinds, "no tile in play has a wreck (W)"
    yield "rules.wrecks", not possible.passing_wrecks, "no fish passes wrecks"
    for key in ("rules.empty_pile", "rules.kept_tokens"):
        yield key, not possible.tokens, "no token is ever drawn"
    yield "rules.fisherman_takes", not possible.can(Trait.REMOVES_OWN), "no fisherman, or other hook_own, is in play"
    yield "rules.fisherman_scores", not possible.can(Trait.REMOVES), "no fisherman, or other hook, is in play"
    yield "rules.spin", not possible.can(Trait.TURNS_ONE_TILE), "nothing in play has the spin effect"
    yield "rules.spin", one_tile, "the board is one tile"
    for key, trait in (("rules.fisherman_takes", Trait.REMOVES_OWN), ("rules.spin", Trait.TURNS_ONE_TILE)):
        yield key, not possible.can_with_a_fish(trait), "with no fish that stepped, the player has a free choice anyway"
    needs_figures = possible.growing or possible.can(Trait.ADDS_FISH | Trait.SHRINKS)
    yield "rules.lost_figures", not needs_figures, "no fish is ever born or changes size"
    yield "rules.ganging_up", all(possible.sizes <= {*size.eats} for size in sizes), "each fish eats all others anyway"
    yield "rules.ganging_up", max(config.fish.start) == 1 and not possible.can(Trait.ADDS_FISH), "nobody has two fish"
    yield "turn.backtrack", possible.most_steps < 2 * min(size.cost for size in sizes), "no turn has a second step"
    yield "turn.pie", config.win.turn_limit == 1, "the game ends with turn 1"


def _dealing(possible: Possibilities) -> Iterator[IdleCheck]:
    board = possible.config.board
    yield "board.pinned", not board.shuffle, "board.shuffle is false"
    for tile in board.turns:
        yield f"board.turns.{tile}", not board.rotate, "board.rotate is false"
        yield f"board.turns.{tile}", tile not in possible.tiles, "that tile is never dealt"


def _sizes(possible: Possibilities) -> Iterator[IdleCheck]:
    config = possible.config
    for name, size in config.sizes.items():
        key, is_absent = f"sizes.{name}", name not in possible.sizes
        yield f"fish.supply.{name}", is_absent, f"no fish can ever become {name}"
        why = f"no fish can ever become {name}" if name in config.sizes_in_use else f"fish.supply.{name} is 0"
        for part in vars(size):
            yield f"{key}.{part}", is_absent, why
        yield f"{key}.wrecks", "wreck" not in possible.kinds, "no tile in play has a wreck (W)"
        yield f"{key}.wrecks", size.moves == "diagonal", "a diagonal step never passes a wreck"
        yield f"{key}.worth", not possible.scores(name), f"no fish eats {name} ones"


def _spaces(possible: Possibilities) -> Iterator[IdleCheck]:
    for kind in BOXED_SPACES:
        for part in CHILDREN["spaces", kind]:
            yield f"spaces.{kind}.{part}", kind not in possible.kinds, f"no tile in play has a {kind} space"
    for name, space in possible.config.spaces.items():
        if name in possible.kinds:
            key = f"spaces.{name}"
            for part in ("shelter", "effects", "uses"):
                yield f"{key}.{part}", not possible.stands_on(name), "no fish can stop there: see its open_to"
            yield f"{key}.uses", not space.effects, "the space has no effects to use up"


def _house_rules(possible: Possibilities) -> Iterator[IdleCheck]:
    for name, rule in possible.config.house_rules.items():
        yield f"house_rules.{name}.cost", rule.when != "action", "only a rule with 'when: action' costs steps"
