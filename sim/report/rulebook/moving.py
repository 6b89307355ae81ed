"""The rules of a turn, and of each size of fish."""

from collections.abc import Iterator

from sim.config import Config
from sim.config.model import SIZES
from sim.report.grammar import counted, listed
from sim.report.rulebook.clauses import each_player, kinds_on_tiles, passes_wrecks, per_seat, sizes_words
from sim.report.rulebook.statements import Fact, Rule, option

_MOVES = {"straight": "up, down, left or right", "diagonal": "only diagonally", "any": "straight or diagonally"}
_WRECKS = {
    "any_direction": (
        "in any direction",
        "A fish that passes through wrecks crosses any chain of them as part of its step, turning as it likes.",
    ),
    "straight": (
        "in a straight line",
        "A fish that passes through wrecks keeps straight on to the first space beyond, as part of its step.",
    ),
}


def turn_rules(config: Config) -> Iterator[Rule]:
    turn = config.turn
    steps = each_player(turn.steps, lambda count: f"takes {counted(count, 'step')} a turn")
    yield Rule(
        f"The first player begins, and the two take turns. {steps}, each with any of their fish. "
        "Steps are compulsory; a player with no legal step loses the rest of the turn.",
        [per_seat("turn.steps", "steps a turn", turn.steps)],
    )
    yield Rule(
        f"The very first turn has {counted(turn.opening_steps, 'step')}." if turn.opening_steps else "",
        [Fact("turn.opening_steps", "steps in the very first turn", str(turn.opening_steps or "as in any other"))],
    )
    yield option(
        turn.pie,
        "After the very first turn, the second player may swap sides, taking over the first player's fish and all "
        "that goes with them. After a swap, the player who opened moves next.",
        Fact("turn.pie", "pie rule", "on" if turn.pie else "off"),
    )
    yield Rule(
        "A step goes to a neighbouring space. It may not end on a wreck, on your own fish, "
        "or on an enemy that the fish cannot capture."
    )
    yield Rule(
        "A fish may step out and straight back."
        if turn.backtrack
        else "A step may not be the exact reverse of this turn's last step, unless a tile was turned in between.",
        [Fact("turn.backtrack", "stepping straight back", "allowed" if turn.backtrack else "banned")],
    )
    way, sentence = _WRECKS[config.rules.wrecks]
    yield Rule(sentence * ("wreck" in kinds_on_tiles(config)), [Fact("rules.wrecks", "wrecks are crossed", way)])
    yield option(
        config.rules.ganging_up,
        "A fish may capture an enemy of any size if another of your fish stands straight beside that enemy.",
        Fact("rules.ganging_up", "ganging up", "allowed" if config.rules.ganging_up else "not allowed"),
    )
    yield Rule("After each step comes its capture, and then what its space does. Only a step sets a space off.")


def fish_rules(config: Config) -> Iterator[Rule]:
    for size in config.sizes_in_use:
        yield _size(config, size)
    yield Rule(
        f"Fish grow one size at a time: {listed(config.sizes_in_use, 'and then')}. Swap the figure for one of the "
        "new size from the supply; if there is none, the fish stays as it is."
    )
    come_back = config.rules.lost_figures == "return"
    yield Rule(
        "A fish that is captured or removed " + ("goes back to its owner's supply." if come_back else "never returns."),
        [Fact("rules.lost_figures", "lost figures", "go back to the supply" if come_back else "never return")],
        is_invented=come_back,
    )


def _size(config: Config, name: str) -> Rule:
    size, rank = config.sizes[name], SIZES.index(name)
    prey, usual_prey = sizes_words(config, size.eats), sizes_words(config, SIZES[: rank + 1])
    cost, worth = counted(size.cost, "step"), counted(size.worth, "capture")
    clauses = [f"steps {_MOVES[size.moves]}", f"captures {prey} fish" if prey else "captures nothing"]
    if passes_wrecks(size):
        clauses.append("passes through wrecks" + " on straight steps" * (size.moves != "straight"))
    elif not rank:
        clauses.append("cannot pass through wrecks")
    text = f"A {name} fish {', '.join(clauses[:-1])}, and {clauses[-1]}."
    text += f" Each of its steps uses up {size.cost} of the turn's steps." * (size.cost != 1)
    text += f" Whoever captures it counts {worth}." * (size.worth != 1)
    facts = [
        Fact(f"sizes.{name}.eats", f"{name} fish capture", prey or "nothing"),
        Fact(f"sizes.{name}.moves", f"{name} fish step", _MOVES[size.moves]),
        Fact(f"sizes.{name}.wrecks", f"wrecks for {name} fish", "passable" if size.wrecks else "impassable"),
        Fact(f"sizes.{name}.cost", f"a {name} fish's move costs", cost),
        Fact(f"sizes.{name}.worth", f"a {name} fish is worth", worth),
    ]
    is_usual = (prey, size.moves, size.wrecks, size.cost, size.worth) == (usual_prey, "straight", not rank, 1, 1)
    if name == SIZES[-1]:  # other games have no such fish, so it comes and goes as a whole
        whole = f"it {'; '.join(clauses)}; a move costs {cost}; it is worth {worth}"
        text = f"A {SIZES[-2]} fish can grow into a {name} one. {text}"
        return Rule(text, [Fact(f"sizes.{name}", f"{name} fish", whole)], is_invented=True)
    return Rule(text, facts, is_invented=not is_usual)
