"""Settings that can have no effect in the game that the others describe."""

from collections.abc import Iterator

from sim.config.assembly import lookup
from sim.config.checks.possibilities import Reach
from sim.config.model import SIZES
from sim.config.schema.paths import SETTINGS, pattern_of

Doubt = tuple[str, bool, str]  # a key, whether it is idle, and why


def idle_settings(reach: Reach) -> Iterator[str]:
    """A sentence for each setting that is off its default to no purpose."""
    told = set()
    for doubts in (_options, _dealing, _fish, _sizes, _spaces):
        for dotted, idle, why in doubts(reach):
            key = tuple(dotted.split("."))
            if idle and dotted not in told and not SETTINGS[pattern_of(key)].is_default(lookup(reach.config, key)):
                told.add(dotted)
                yield f"{dotted} has no effect, since {why}."


def _options(reach: Reach) -> Iterator[Doubt]:
    config, kinds, listed = reach.config, reach.kinds, reach.listed_effects()
    turn, win = config.turn, config.win
    sizes = [config.sizes[size] for size in reach.sizes]
    one_tile = len(config.board.layout) == len(config.board.layout[0]) == 1
    for key in ("rules.plankton", "rules.growth"):
        yield key, "plankton" not in kinds, "no tile in play has a plankton space (P)"
        yield key, not reach.growing, "no larger figure is there to grow into"
    yield "rules.birth", "birth" not in kinds, "no tile in play has a birth space (B)"
    yield "rules.birth", one_tile, "the board is one tile"
    yield "rules.wrecks", "wreck" not in kinds, "no tile in play has a wreck (W)"
    yield "rules.wrecks", not any(size.wrecks and size.moves != "diagonal" for size in sizes), "no fish passes wrecks"
    for key in ("rules.empty_pile", "rules.kept_tokens"):
        yield key, not reach.tokens, "no token is ever drawn"
    yield "rules.fisherman_takes", "hook_own" not in listed, "no fisherman, or other hook_own, is in play"
    yield "rules.fisherman_scores", not listed & {"hook_own", "hook_enemy"}, "no fisherman, or other hook, is in play"
    yield "rules.spin", "spin" not in listed, "nothing in play has the spin effect"
    yield "rules.spin", one_tile, "the board is one tile"
    needs_figures = reach.growing or reach.effects & {"birth", "shrink", "shrink_enemy"}
    yield "rules.lost_figures", not needs_figures, "no fish is ever born or changes size"
    yield "rules.ganging_up", all(reach.sizes <= {*size.eats} for size in sizes), "each fish eats all others anyway"
    yield "rules.ganging_up", max(config.fish.start) == 1 and "birth" not in reach.effects, "nobody has two fish"
    yield "turn.backtrack", reach.most_steps < 2 * min(size.cost for size in sizes), "no turn has a second step"
    yield "turn.opening_steps", turn.opening_steps == turn.steps.first, "turn.steps gives as many"
    yield "turn.pie", win.turn_limit == 1, "the game ends with turn 1"
    yield "win.quiet_turns", (win.quiet_turns or 0) >= win.turn_limit, "win.turn_limit comes no later"


def _dealing(reach: Reach) -> Iterator[Doubt]:
    board = reach.config.board
    yield "board.pinned", not board.shuffle, "board.shuffle is false"
    for tile in board.turns:
        yield f"board.turns.{tile}", not board.rotate, "board.rotate is false"
        yield f"board.turns.{tile}", tile not in reach.tiles, "that tile is never dealt"


def _fish(reach: Reach) -> Iterator[Doubt]:
    fish = reach.config.fish
    yield "fish.placing", fish.placing == "alternate" and fish.start.first == 1, "the first player places one fish"
    yield "fish.start_as", {*fish.start_as.first, *fish.start_as.second} == {SIZES[0]}, "fish start small anyway"
    for size in SIZES:
        owned = any(getattr(fish.supply, size))
        yield f"fish.supply.{size}", owned and size not in reach.sizes, f"no fish can ever become {size}"


def _sizes(reach: Reach) -> Iterator[Doubt]:
    config = reach.config
    hooks_score = config.rules.fisherman_scores and reach.effects & {"hook_own", "hook_enemy"}
    for name, size in config.sizes.items():
        key = f"sizes.{name}"
        why = f"no fish can ever become {name}" if name in config.sizes_in_use else f"fish.supply.{name} is 0"
        for part in vars(size):
            yield f"{key}.{part}", name not in reach.sizes, why
        changed = {*size.eats} ^ {*SETTINGS["sizes", name, "eats"].default}
        yield f"{key}.eats", not changed & reach.sizes, "it differs from the usual only in sizes that no fish has"
        yield f"{key}.wrecks", "wreck" not in reach.kinds, "no tile in play has a wreck (W)"
        yield f"{key}.wrecks", size.moves == "diagonal", "a diagonal step never passes a wreck"
        eaten = config.rules.ganging_up or any(name in config.sizes[other].eats for other in reach.sizes)
        yield f"{key}.worth", not eaten and not hooks_score, f"no fish eats {name} ones"


def _spaces(reach: Reach) -> Iterator[Doubt]:
    for name, space in reach.config.spaces.items():
        if name in reach.kinds:
            key = f"spaces.{name}"
            for part in ("shelter", "effects", "uses"):
                yield f"{key}.{part}", not reach.stands_on(name), "no fish can stop there: see its open_to"
            yield f"{key}.uses", not space.effects, "the space has no effects to use up"
