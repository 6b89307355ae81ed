"""What is allowed, but probably not what the designer meant."""

import math
import re
from collections.abc import Iterator

from sim.config.checks.first_step import why_stuck
from sim.config.checks.idle import idle_settings
from sim.config.checks.possibilities import Reach
from sim.config.errors import Problems, Where, printable, quoted
from sim.config.loading import load_builtin
from sim.config.model import SEATS, SIZES, STANDARD_TOKENS, Config
from sim.config.reading.files import builtin_names
from sim.config.reading.interpreting import read_tree
from sim.config.reading.tree import Pairs, Text
from sim.config.schema.keys import homes
from sim.config.schema.paths import CHILDREN

# A key at the start of a line, or a dotted one anywhere, since YAML may have joined the lines.
_SETTING = re.compile(r"^ *([\w.-]{1,80}):(?: +([^#\n]*)|$)|\b([\w-]{1,20}\.[\w.-]{1,80}): +(\S+)", re.MULTILINE)
_MOST_LINES_TRIED = 200


def notes(config: Config) -> list[str]:
    reach = Reach(config)
    found = [*config.remarks, *_swallowed(config.description)]
    for kind in (_tiles, _tokens, idle_settings, _spaces, _house_rules, _moving, _goals):
        found += kind(reach)
    return found


def _swallowed(description: str) -> Iterator[str]:
    """Lines that were indented under `description: |` became a part of its text."""
    candidates = list(_SETTING.finditer(description))[:_MOST_LINES_TRIED]
    lines = [each[0].strip() for each in candidates if _is_setting(each[1] or each[3], each[2] or each[4] or "")]
    if lines:
        yield printable(
            f"The description holds what looks like a setting: {', '.join(map(quoted, lines[:3]))}. It is only text "
            "there and has no effect. If it is meant as a setting, move it to the left, out of the description."
        )


def _is_setting(key: str, value: str) -> bool:
    key, value, nowhere = key.lower(), value.strip(), Where("")
    if key in ("name", "description", "version"):
        return False
    if key == "extends":
        return value in builtin_names() or value.endswith((".yaml", ".yml"))
    if not value:
        return (key,) in CHILDREN or tuple(key.split(".")) in CHILDREN
    for dotted in (key, *homes(key)):
        problems = Problems()
        read_tree(Pairs([(Text(dotted, nowhere), Text(value, nowhere))], nowhere), problems)
        if not problems and "NAME" not in dotted and not dotted.startswith("run.bots"):
            return True
    return False


def _tiles(reach: Reach) -> Iterator[str]:
    board, dealing = reach.config.board, reach.dealing
    if undealt := [name for name in board.tiles if name not in reach.tiles]:
        why = "With board.mirror and no shuffle, only the layout's lower half counts."
        hint = why if board.mirror and not board.shuffle else "See board.layout and board.spare."
        yield f"Tiles that are defined but never dealt: {', '.join(undealt)}. {hint}"
    laid_out = {placed.tile for placed in dealing.box[: dealing.places]}
    if board.shuffle and (loose := [name for name in board.pinned if name not in laid_out]):
        yield f"Pinned tiles that have no place in board.layout to keep: {', '.join(loose)}."


def _tokens(reach: Reach) -> Iterator[str]:
    config, usual = reach.config, load_builtin("base").token_effects
    absent = [name for name, count in config.tokens.items() if not count]
    if any(config.tokens.values()) and not reach.tokens:
        yield "No token is ever drawn, since no tile in play has a surprise space (?)."
    if unused := [name for name in absent if name not in STANDARD_TOKENS]:
        yield f"Invented tokens that are not in the pile: {', '.join(unused)}. Give them a count under tokens."
    for name in absent:
        if name in usual and config.token_effects[name] != usual[name]:
            yield f"token_effects.{name} has no effect, since tokens.{name} is 0."
        if name in config.rules.kept_tokens and reach.tokens:
            yield f"Nobody can keep a {name} token (rules.kept_tokens), since tokens.{name} is 0."


def _spaces(reach: Reach) -> Iterator[str]:
    config = reach.config
    asked_about = {rule.conditions.get(name) for rule in config.house_rules.values() for name in ("holds", "on")}
    for name, space in config.spaces.items():
        if name not in reach.kinds:
            yield f"The space {name} is on no tile in play. Draw its letter, {space.symbol}, on a face in board.tiles."
        elif not (space.effects or space.shelter or name in asked_about or reach.sizes - {*space.open_to}):
            yield (
                f"The space {name} does nothing but keep set-up and births away. "
                "Give it effects, a shelter or a narrower open_to, or name it in a house rule."
            )
        elif "teleport" in space.effects and "jump" not in space.effects and reach.most_spaces(space.symbol) < 2:
            yield f"The teleport of {name} has no effect, since the board has no second {name} space to go to."


def _house_rules(reach: Reach) -> Iterator[str]:
    for name, rule in reach.config.house_rules.items():
        if obstacle := reach.obstacle(rule):
            yield f"The house rule {name} never fires, since {obstacle}."
        elif not rule.do:
            yield f"The house rule {name} has no effect, since its 'do' is empty."
        elif rule.do == ("draw",) and not reach.tokens:
            yield f"The house rule {name} has no effect, since there is no token to draw."


def _moving(reach: Reach) -> Iterator[str]:
    config = reach.config
    stuck = {seat: why for index, seat in enumerate(SEATS) if (why := why_stuck(config, index))}
    for seat, (cause, mend, _) in stuck.items():
        yield f"The {seat} player has no step to begin with: {cause}. {mend}"
    for name, size in config.sizes.items():
        if name in reach.sizes and size.cost > reach.most_steps and not stuck:
            yield f"A {name} fish can never move: sizes.{name}.cost is {size.cost}, and no turn has so many steps."


def _goals(reach: Reach) -> Iterator[str]:
    if "win" in reach.effects:
        return  # a goal out of reach is the way to say that only this rule wins
    for index, seat in enumerate(SEATS):
        goal, most = reach.config.win.captures[index], _most_captures(reach, 1 - index)
        if goal > most:
            yield f"The {seat} player cannot reach win.captures of {goal}: the opponent's figures allow at most {most}."


def _most_captures(reach: Reach, victim: int) -> float:
    """An upper bound, so the note is never a false alarm."""
    config, births = reach.config, "birth" in reach.effects
    in_pile = sum(config.token_effects[name].count("score") * count for name, count in reach.tokens.items())
    lists = [*(space.effects for space in config.spaces.values()), *(rule.do for rule in config.house_rules.values())]
    if any("score" in effects for effects in lists) or (in_pile and config.rules.empty_pile == "reshuffle"):
        return math.inf
    sizes = [size for size in SIZES if size in reach.sizes_by_seat[victim]]
    worths = [config.sizes[size].worth for size in sizes for _ in range(getattr(config.fish.supply, size)[victim])]
    if births and config.rules.lost_figures == "return" and any(worths):
        return math.inf
    if config.rules.lost_figures == "return":
        return max(worths) * config.fish.start[victim] + in_pile
    return sum(sorted(worths, reverse=True)[: None if births else config.fish.start[victim]]) + in_pile
