"""What is allowed, but probably not what the designer meant."""

import re
from collections.abc import Iterator

from sim.config.checks.first_step import why_stuck
from sim.config.checks.idle import idle_settings
from sim.config.effects import Trait, traits_of
from sim.config.errors import Problems, Where, printable, quoted
from sim.config.loading import load_builtin
from sim.config.model import SEATS, STANDARD_TOKENS, Config, EffectCall
from sim.config.possibilities import Possibilities, asked_about, effect_lists
from sim.config.reading.files import builtin_names
from sim.config.reading.interpreting import read_tree
from sim.config.reading.tree import Pairs, Text
from sim.config.schema.keys import keys_named
from sim.config.schema.paths import CHILDREN

# A key at the start of a line, or a dotted one anywhere, since YAML may have joined the lines.
_SETTING = re.compile(r"^ *([\w.-]{1,80}):(?: +([^#\n]*)|$)|\b([\w-]{1,20}\.[\w.-]{1,80}): +(\S+)", re.MULTILINE)
_MOST_LINES_TRIED = 200


def notes(config: Config) -> list[str]:
    possible = Possibilities(config)
    found = [*config.remarks, *_settings_in_description(config.description)]
    for kind in (_tiles, _tokens, idle_settings, _spaces, _marks, _targets, _house_rules, _moving, _goals):
        found += kind(possible)
    return found


def _settings_in_description(description: str) -> Iterator[str]:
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
    for dotted in (key, *keys_named(key)):
        problems = Problems()
        read_tree(Pairs([(Text(dotted, nowhere), Text(value, nowhere))], nowhere), problems)
        if not problems and "NAME" not in dotted and not dotted.startswith("run.bots"):
            return True
    return False


def _tiles(possible: Possibilities) -> Iterator[str]:
    board, dealing = possible.config.board, possible.dealing
    if undealt := [name for name in board.tiles if name not in possible.tiles]:
        why = "With board.mirror and no shuffle, only the layout's lower half counts."
        hint = why if board.mirror and not board.shuffle else "See board.layout and board.spare."
        yield f"Tiles that are defined but never dealt: {', '.join(undealt)}. {hint}"
    laid_out = {placed.tile for placed in dealing.box[: dealing.places]}
    if board.shuffle and (loose := [name for name in board.pinned if name not in laid_out]):
        yield f"Pinned tiles that have no place in board.layout to keep: {', '.join(loose)}."


def _tokens(possible: Possibilities) -> Iterator[str]:
    config, usual = possible.config, load_builtin("base").token_effects
    absent = [name for name, count in config.tokens.items() if not count]
    if any(config.tokens.values()) and not possible.tokens:
        yield "No token is ever drawn, since no tile in play has a surprise space (?)."
    if unused := [name for name in absent if name not in STANDARD_TOKENS]:
        yield f"Invented tokens that are not in the pile: {', '.join(unused)}. Give them a count under tokens."
    for name in absent:
        if name in usual and config.token_effects[name] != usual[name]:
            yield f"token_effects.{name} has no effect, since tokens.{name} is 0."
        if name in config.rules.kept_tokens and possible.tokens:
            yield f"Nobody can keep a {name} token (rules.kept_tokens), since tokens.{name} is 0."


def _spaces(possible: Possibilities) -> Iterator[str]:
    config = possible.config
    named = asked_about(config).kinds
    for name, space in config.spaces.items():
        moves = traits_of(space.effects) & (Trait.MOVES_TO_SAME_KIND | Trait.MOVES_TO_SEA)
        if name not in possible.kinds:
            yield f"The space {name} is on no tile in play. Draw its letter, {space.symbol}, on a face in board.tiles."
        elif not (space.effects or space.shelter or name in named or possible.sizes - {*space.open_to}):
            yield (
                f"The space {name} does nothing{' but keep set-up and births away' * (not space.home)}. "
                "Give it effects, a shelter or a narrower open_to, or name it in a house rule."
            )
        elif moves == Trait.MOVES_TO_SAME_KIND and possible.most_spaces(space.symbol) < 2:
            yield f"The teleport of {name} has no effect, since the board has no second {name} space to go to."


def _marks(possible: Possibilities) -> Iterator[str]:
    named = asked_about(possible.config).marks
    for name, mark in possible.config.marks.items():
        if name not in possible.marks:
            yield f"No fish ever gains the mark {name}. Give it with the effect {{mark: {{as: {name}}}}}."
        elif not (mark.stuck or mark.safe or mark.worth or name in named):
            yield f"The mark {name} does nothing. Give it stuck, safe or worth, or ask for it with 'marked: {name}'."


def _targets(possible: Possibilities) -> Iterator[str]:
    moments = {f"house_rules.{name}.do": rule.when for name, rule in possible.config.house_rules.items()}
    for key, effects in effect_lists(possible.config):
        for call in map(EffectCall.of, dict.fromkeys(effects)):
            if call.which and (why := possible.why_no_match(call.which, moments.get(key, "step"))):
                yield f"The {call.name} in {key} never finds a fish, since {why}."


def _house_rules(possible: Possibilities) -> Iterator[str]:
    for name, rule in possible.config.house_rules.items():
        if obstacle := possible.obstacle(rule):
            yield f"The house rule {name} never fires, since {obstacle}."
        elif not rule.do and rule.when != "action":
            yield f"The house rule {name} has no effect, since its 'do' is empty."
        elif traits_of(rule.do) == Trait.DRAWS and not possible.tokens:
            yield f"The house rule {name} has no effect, since there is no token to draw."


def _moving(possible: Possibilities) -> Iterator[str]:
    config = possible.config
    stuck = {seat: why for index, seat in enumerate(SEATS) if (why := why_stuck(config, index))}
    for seat, (cause, mend, _) in stuck.items():
        yield f"The {seat} player has no step to begin with: {cause}. {mend}"
    for name, size in config.sizes.items():
        if name in possible.sizes and size.cost > possible.most_steps and not stuck:
            yield f"A {name} fish can never move: sizes.{name}.cost is {size.cost}, and no turn has so many steps."


def _goals(possible: Possibilities) -> Iterator[str]:
    if possible.can(Trait.WINS):
        return  # a goal out of reach is the way to say that only this rule wins
    for index, seat in enumerate(SEATS):
        goal, most = possible.config.win.captures[index], possible.most_captures(index)
        if goal > most:
            yield f"The {seat} player cannot reach win.captures of {goal}: the opponent's figures allow at most {most}."
