"""The rules of a turn, of each size of fish, and of the game's end."""

from collections.abc import Iterator

from sim.config import Config
from sim.config.model import SIZES
from sim.config.possibilities import Movement, Possibilities
from sim.report.grammar import counted, listed
from sim.report.rulebook.rule import (
    Fact,
    Rule,
    each_player,
    kinds_on_tiles,
    option,
    per_seat,
    sizes_words,
)

_MOVES = {"straight": "up, down, left or right", "diagonal": "only diagonally", "any": "straight or diagonally"}
_WRECKS = {
    "any_direction": (
        "in any direction",
        "A fish that passes through wrecks crosses any chain of them as part of its step, turning as it likes but "
        "never diagonally, and comes out on a space other than the one that it left.",
    ),
    "straight": (
        "in a straight line",
        "A fish that passes through wrecks keeps straight on to the first space beyond, as part of its step.",
    ),
}
_AT_LIMIT = {"draw": "is a draw", "most_captures": "goes to whoever has more captures"}


def turn_rules(config: Config) -> Iterator[Rule]:
    turn = config.turn
    steps = each_player(turn.steps, lambda count: f"takes {counted(count, 'step')} a turn")
    yield Rule(
        f"The first player begins, and the two take turns. {steps}, each with any of their fish. "
        f"Steps are compulsory{', unless you take an action' * bool(config.actions)}; a player with no legal step"
        f"{' or action' * bool(config.actions)} loses the rest of the turn, which still counts.",
        [per_seat("turn.steps", "steps a turn", turn.steps)],
    )
    yield Rule(
        f"The very first turn has {counted(turn.opening_steps, 'step')}." if turn.opening_steps else "",
        [Fact("turn.opening_steps", "steps in the very first turn", str(turn.opening_steps or "as in any other"))],
    )
    yield option(
        turn.pie,
        "After the very first turn, the second player may swap sides, so that the two exchange their home "
        "rows, fish, supplies, captures and all that they hold, owe or have used up. After a swap, the player who "
        "opened takes turn 2, and is still called the first player.",
        Fact("turn.pie", "pie rule", "on" if turn.pie else "off"),
    )
    yield Rule(
        "A step goes to a neighbouring space. It may not end on a wreck, on your own fish, "
        "or on an enemy that the fish cannot capture. If it ends on an enemy, you capture that fish and count it."
    )
    yield Rule(
        "A fish may step out and straight back."
        if turn.backtrack
        else "A step may not be the exact reverse of this turn's last step (the same two spaces, the other way), "
        "unless a tile was turned in between.",
        [Fact("turn.backtrack", "stepping straight back", "allowed" if turn.backtrack else "banned")],
    )
    way, sentence = _WRECKS[config.rules.wrecks]
    yield Rule(sentence * ("wreck" in kinds_on_tiles(config)), [Fact("rules.wrecks", "wrecks are crossed", way)])
    exceptions = ["in a shelter"] * any(space.shelter for space in config.all_spaces.values())
    exceptions += ["safe by a mark"] * any(mark.safe for mark in config.marks.values())
    yield option(
        config.rules.ganging_up,
        "A fish may capture an enemy of any size if another of your fish stands straight beside that enemy"
        + (f", unless it is {listed(exceptions, 'or')}." if exceptions else "."),
        Fact("rules.ganging_up", "ganging up", "allowed" if config.rules.ganging_up else "not allowed"),
    )
    order = ["its capture", *["any drift"] * ("current" in kinds_on_tiles(config)), "what the fish's space does"]
    order += ["the house rules for steps"] * any(rule.when == "step" for rule in config.house_rules.values())
    yield Rule(
        f"Finish each step before the next: {', then '.join(order)}. "
        "A space does nothing to a fish that is placed on it or just stays there."
    )


def fish_rules(config: Config) -> Iterator[Rule]:
    for size in config.sizes_in_use:
        yield _size(config, size)
    yield Rule(_growing(config))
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
    if Movement.of(config, name).through_wrecks:
        clauses.append("passes through wrecks" + " on straight steps" * (size.moves != "straight"))
    elif not rank:
        clauses.append("cannot pass through wrecks")
    text = f"A {name} fish {', '.join(clauses[:-1])}, and {clauses[-1]}."
    text += f" Each of its steps uses up {size.cost} of the turn's steps, which must be left." * (size.cost != 1)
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
        return Rule(text, [Fact(f"sizes.{name}", f"{name} fish", whole)], is_invented=True)
    return Rule(text, facts, is_invented=not is_usual)


def _growing(config: Config) -> str:
    grown = Possibilities(config).grown_sizes
    if not grown:
        return "No fish ever grows. Whatever would make one grow does nothing."
    steps = listed(f"{SIZES[SIZES.index(size) - 1]} to {size}" for size in grown)
    never = sizes_words(config, set(SIZES[1:]) - set(grown), "or")
    return (
        f"A fish grows one size at a time: {steps}. Put its figure back in the supply and take one of the new size; "
        "if the supply has none, the fish stays as it is." + f" No fish ever grows to {never}." * bool(never)
    )


def end_rules(config: Config) -> Iterator[Rule]:
    win, result = config.win, _AT_LIMIT[config.win.at_limit]
    level = ", or is a draw if they are level" * (win.at_limit == "most_captures")
    yield Rule(f"{_race(config)}.", [per_seat("win.captures", "captures to win", win.captures)])
    yield Rule(
        f"A player also wins when the opponent has {_too_few(config)} on the board. "
        "If both players win at once, the game is a draw.",
        [Fact("win.min_fish", "a player loses with", _too_few(config))],
    )
    lists = "a space or a token" if not config.house_rules else "a space, a token or a house rule"
    yield Rule(
        "See whether anyone has won right after a step's capture: if so, the game is over and the space does nothing. "
        f"See again each time that {lists} has done all that it does, but never between two of its effects."
    )
    yield Rule(
        f"Counting both players' turns, the game stops after turn {win.turn_limit:,}, and {result}{level}.",
        [
            Fact("win.turn_limit", "turn limit", f"{win.turn_limit:,}"),
            Fact("win.at_limit", "a stopped game", result),
        ],
    )
    quiet = counted(win.quiet_turns or 0, "turn")
    yield option(
        win.quiet_turns,
        f"After {quiet} in a row, of both players, in which no step captures a fish, "
        f"the game stops, and {result}{level}.",
        Fact("win.quiet_turns", "limit on turns without a capture", str(win.quiet_turns or "none")),
    )


def goal_summary(config: Config) -> str:
    return (
        f"{_race(config)}. A player left with {_too_few(config)} loses. "
        f"A game is stopped after turn {config.win.turn_limit:,}."
    )


def _race(config: Config) -> str:
    return each_player(config.win.captures, lambda count: f"needs {counted(count, 'capture')} to win")


def _too_few(config: Config) -> str:
    return "no fish" if config.win.min_fish == 1 else f"fewer than {config.win.min_fish} fish"
