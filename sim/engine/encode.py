"""From a Config to the Rules record."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from sim.config import Board, Config, Placed
from sim.config.dealing import Dealing
from sim.config.effects import CONDITIONS, EFFECTS
from sim.config.limits import MAX_TURNS
from sim.config.model import CURRENTS, SEATS, SIZES
from sim.engine import codes, conditions, effects
from sim.engine.geometry import encode_geometry
from sim.engine.notation import face_names, kind_names, token_names
from sim.engine.state import Rules


def encode_tiles(board: Board, tiles: Iterable[Placed]) -> list[int]:
    index = {name: number for number, name in enumerate(face_names(board))}
    return [index[placed.tile] * codes.QUARTERS + placed.degrees // 90 for placed in tiles]


def encode_rules(config: Config) -> Rules:
    rules = Rules.new()
    _encode_switches(rules, config)
    _encode_fish(rules, config)
    _encode_tokens(rules, config)
    _encode_spaces(rules, config)
    _encode_house_rules(rules, config)
    _encode_traits(rules, config)
    _encode_box(rules, config)
    encode_geometry(rules, config)
    rules.geometry_id = hash((int(rules.width), int(rules.spaces), bool(rules.wrap), bool(rules.straight_wrecks)))
    return rules


def _encode_switches(rules: Rules, config: Config) -> None:
    rules.steps[:] = config.turn.steps
    rules.opening_steps = config.turn.opening_steps or config.turn.steps.first
    rules.backtrack = config.turn.backtrack
    rules.pie = config.turn.pie
    rules.plankton_once = config.rules.plankton == "once_per_player"
    rules.growth_is_optional = config.rules.growth == "optional"
    rules.birth_anywhere = config.rules.birth == "anywhere"
    rules.straight_wrecks = config.rules.wrecks == "straight"
    rules.reshuffle = config.rules.empty_pile == "reshuffle"
    rules.hook_by_choice = config.rules.fisherman_takes == "choice"
    rules.hooks_score = config.rules.fisherman_scores
    rules.spin_any_tile = config.rules.spin == "any_tile"
    rules.figures_return = config.rules.lost_figures == "return"
    rules.ganging_up = config.rules.ganging_up
    rules.goal[:] = config.win.captures
    rules.min_fish = config.win.min_fish
    rules.turn_limit = config.win.turn_limit
    rules.quiet_turns = config.win.quiet_turns or MAX_TURNS + 1
    rules.most_captures_wins = config.win.at_limit == "most_captures"


def _masks(answers: Iterable[bool]) -> list[int]:
    return [-1 if answer else 0 for answer in answers]


def _encode_fish(rules: Rules, config: Config) -> None:
    sizes = [config.sizes[name] for name in SIZES]
    rules.start[:] = config.fish.start
    rules.placing = codes.PLACINGS.index(config.fish.placing)
    rules.supply[:] = np.transpose([getattr(config.fish.supply, name) for name in SIZES])
    for seat, first_fish in enumerate(config.fish.start_as):
        rules.start_size[seat, : len(first_fish)] = [SIZES.index(name) for name in first_fish]
    rules.cost[:], rules.worth[:] = [size.cost for size in sizes], [size.worth for size in sizes]
    rules.has_costs = any(size.cost > 1 for size in sizes)
    rules.goes_straight[:] = _masks(size.moves != "diagonal" for size in sizes)
    rules.goes_diagonally[:] = _masks(size.moves != "straight" for size in sizes)
    rules.are_steps_plain = config.turn.backtrack and not (rules.has_costs or config.rules.ganging_up)
    rules.is_nimble = -int(
        all(size.cost == 1 and size.moves != "diagonal" for size in map(config.sizes.__getitem__, config.sizes_in_use))
    )
    rules.passes_wrecks[:] = _masks(size.wrecks for size in sizes) & rules.goes_straight
    rules.spared_by[:] = [_masks(prey not in hunter.eats for hunter in sizes) for prey in SIZES]


def _encode_script(rules: Rules, script: int, names: Sequence[str]) -> None:
    rules.script_length[script] = len(names)
    rules.scripts[script, : len(names)] = [effects.code_of(name) for name in names]


def _encode_tokens(rules: Rules, config: Config) -> None:
    names = token_names(config)
    rules.token_kinds, rules.pile_size = len(names), sum(config.tokens.values())
    for token, name in enumerate(names):
        rules.pile[token], rules.is_kept[token] = config.tokens[name], name in config.rules.kept_tokens
        _encode_script(rules, token, config.token_effects[name])
    rules.has_hands = bool(rules.is_kept.any())


def _encode_spaces(rules: Rules, config: Config) -> None:
    rules.kinds = len(kind_names(config))
    _encode_script(rules, codes.SPACE_SCRIPTS + codes.NURSERY, ["birth"])
    _encode_script(rules, codes.SPACE_SCRIPTS + codes.SURPRISE, ["draw"])
    rules.script_length[codes.SPACE_SCRIPTS + codes.PLANKTON] = 1
    rules.scripts[codes.SPACE_SCRIPTS + codes.PLANKTON, 0] = effects.FEED
    for kind, space in enumerate(config.spaces.values(), codes.FIRST_INVENTED):
        rules.bars[kind] = _masks(size not in space.open_to for size in SIZES)
        rules.shelters[kind], rules.uses[kind] = -int(space.shelter), codes.USES.index(space.uses)
        _encode_script(rules, codes.SPACE_SCRIPTS + kind, space.effects)


def _encode_house_rules(rules: Rules, config: Config) -> None:
    rules.house_rules = len(config.house_rules)
    periods: list[Any] = [rule.conditions.get("every", 1) for rule in config.house_rules.values()]
    rules.cycle = max(periods, default=1)
    for number, rule in enumerate(config.house_rules.values()):
        rules.moment[number], rules.condition_count[number] = codes.MOMENTS.index(rule.when), len(rule.conditions)
        for index, (name, value) in enumerate(rule.conditions.items()):
            rules.conditions[number, index] = conditions.code_of(name)
            rules.condition_values[number, index] = _condition_value(config, CONDITIONS[name].takes, value)
        _encode_script(rules, codes.RULE_SCRIPTS + number, rule.do)


def _condition_value(config: Config, takes: str, value: Any) -> int:
    if takes == "sizes":
        return sum(1 << number for number, size in enumerate(SIZES) if size in value)
    return SEATS.index(value) if takes == "seat" else kind_names(config).index(value) if takes == "kind" else int(value)


def _encode_traits(rules: Rules, config: Config) -> None:
    """What a search may take for granted."""
    of_spaces = [EFFECTS[name] for space in config.spaces.values() for name in space.effects]
    others = [*map(config.token_effects.get, token_names(config)), *(rule.do for rule in config.house_rules.values())]
    every = [*of_spaces, *(EFFECTS[name] for names in others for name in names or ())]
    rules.is_restless = any(effect.changes_terrain and effect.asks != "spin" for effect in every)
    chains_lists = any(effect.asks == "draw" for effect in of_spaces)
    rules.is_calm = not chains_lists and all(
        rule.when == "turn_start" and all(EFFECTS[name].never_backfires for name in rule.do)
        for rule in config.house_rules.values()
    )


def _encode_box(rules: Rules, config: Config) -> None:
    board, dealing = config.board, Dealing(config.board)
    rules.shuffle, rules.rotate, rules.dealt, rules.boxed = (
        board.shuffle,
        board.rotate,
        dealing.places,
        len(dealing.box),
    )
    rules.box[: rules.boxed] = encode_tiles(board, dealing.box)
    loose = [slot for slot in range(rules.boxed) if slot not in dealing.pinned]
    rules.loose, rules.loose_slots[: len(loose)] = len(loose), loose
    kinds = kind_names(config)
    cells = {symbol: kinds.index(kind) for symbol, kind in config.space_kinds.items()}
    cells |= {
        symbol: codes.CURRENT | codes.DIRECTIONS.index(way) << codes.KIND_BITS for symbol, way in CURRENTS.items()
    }
    for face, name in enumerate(face_names(board)):
        symbols, turns = "".join(board.tiles[name]), [degrees // 90 for degrees in dealing.turns(Placed(name))]
        rules.faces[face, : len(symbols)] = [cells[symbol] for symbol in symbols]
        rules.turn_count[face], rules.turns[face, : len(turns)] = len(turns), turns
        rules.has_currents |= any(symbol in CURRENTS for symbol in symbols)
