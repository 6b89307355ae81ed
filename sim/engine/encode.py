"""From a Config to the Rules record."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from sim.config import Board, Config, Placed
from sim.config.dealing import Dealing
from sim.config.effects import CONDITIONS, MOMENTS, Trait, effect_of, never_backfires, traits_of
from sim.config.limits import DIE_FACES, MAX_EFFECTS, MAX_TURNS
from sim.config.model import CURRENTS, SEATS, SIZES, EffectCall, Effects, FishCount, FishFilter, HouseRule
from sim.config.wording import THE_FISH, takes_the_fish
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
    _encode_marks(rules, config)
    _encode_tokens(rules, config)
    _encode_spaces(rules, config)
    _encode_house_rules(rules, config)
    _encode_die(rules, config)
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
    rules.plankton_uses = codes.USES.index(config.rules.plankton)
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


def _encode_marks(rules: Rules, config: Config) -> None:
    marks = list(config.marks.values())
    rules.mark_kinds = count = len(marks)
    rules.makes_stuck[:count] = _masks(mark.stuck for mark in marks)
    rules.makes_safe[:count] = _masks(mark.safe for mark in marks)
    rules.lasts_a_turn[:count] = _masks(mark.lasts == "turn" for mark in marks)
    rules.mark_worth[:count] = [mark.worth for mark in marks]
    rules.are_steps_plain &= not any(mark.stuck or mark.safe for mark in marks)


def _bits(answers: Iterable[bool]) -> int:
    return sum(1 << number for number, answer in enumerate(answers) if answer)


def _number(names: Sequence[str], name: str | None) -> int:
    """NONE for a key that is not given, or that rules nothing out."""
    return names.index(name) if name in names else codes.NONE


def _encode_filter(rules: Rules, config: Config, slot: int, which: FishFilter) -> None:
    keys = rules.arguments
    keys.whose[slot], keys.area[slot] = _number(codes.OWNERS, which.whose), _number(codes.AREAS, which.where)
    keys.sizes[slot] = codes.NONE if which.size is None else _bits(size in which.size for size in SIZES)
    keys.kind[slot], keys.marked[slot] = _number(kind_names(config), which.on), _number([*config.marks], which.marked)
    keys.row[slot] = _number(codes.ROWS, which.row)
    keys.flanked[slot] = codes.NONE if which.flanked is None else which.flanked
    if isinstance(which, FishCount):
        keys.at_least[slot] = which.at_least or 0
        keys.at_most[slot] = codes.MAX_SPACES if which.at_most is None else which.at_most


def _encode_script(rules: Rules, config: Config, script: int, entries: Effects, has_fish: bool = True) -> None:
    keys, rules.script_length[script] = rules.arguments, len(entries)
    for place, call in enumerate(map(EffectCall.of, entries)):
        effect, slot = effect_of(call), script * MAX_EFFECTS + place
        rules.scripts[script, place] = effects.code_of(call.name)
        keys.mark[slot], keys.for_enemy[slot] = _number([*config.marks], call.mark), call.for_enemy
        has_no_choice = Trait.REMOVES_OWN in effect.traits and takes_the_fish(
            config.rules, THE_FISH if has_fish else None
        )
        if (which := call.which or effect.picks) and not has_no_choice:
            keys.aim[slot] = codes.AT_ALL if call.all else codes.AT_ONE
            _encode_filter(rules, config, slot, which)


def _encode_tokens(rules: Rules, config: Config) -> None:
    names = token_names(config)
    rules.token_kinds, rules.pile_size = len(names), sum(config.tokens.values())
    for token, name in enumerate(names):
        rules.pile[token], rules.is_kept[token] = config.tokens[name], name in config.rules.kept_tokens
        _encode_script(rules, config, token, config.token_effects[name])
    rules.has_hands = bool(rules.is_kept.any())


def _encode_spaces(rules: Rules, config: Config) -> None:
    kinds = kind_names(config)
    rules.kinds = len(kinds)
    for name, space in config.all_spaces.items():
        kind = kinds.index(name)
        rules.bars[kind] = _masks(size not in space.open_to for size in SIZES)
        rules.shelters[kind], rules.counts_as_sea[kind] = _masks((space.shelter, space.home))
        rules.uses[kind] = codes.USES.index(space.uses)
        _encode_script(rules, config, codes.SPACE_SCRIPTS + kind, space.effects)
    is_special = rules.bars.any(axis=1) | (rules.shelters != 0)
    rules.first_special_kind = min([*np.flatnonzero(is_special), codes.FIRST_INVENTED])
    _encode_script(rules, config, codes.SPACE_SCRIPTS + codes.NURSERY, ("birth",))
    _encode_script(rules, config, codes.SPACE_SCRIPTS + codes.SURPRISE, ("draw",))
    rules.script_length[codes.SPACE_SCRIPTS + codes.PLANKTON] = 1
    rules.scripts[codes.SPACE_SCRIPTS + codes.PLANKTON, 0] = effects.FEED


def _encode_house_rules(rules: Rules, config: Config) -> None:
    listed, slots = list(config.house_rules.values()), itertools.count(codes.EFFECT_SLOTS)
    rules.house_rules = len(listed)
    rules.rules_at[:] = [_bits(rule.when == moment for rule in listed) for moment in codes.MOMENTS]
    rules.limited_rules = _bits(rule.uses != "unlimited" for rule in listed)
    rules.shared_rules = _bits(rule.uses == "once" for rule in listed)
    rules.renewed_rules = _bits(rule.uses == "once_per_turn" for rule in listed)
    periods: list[Any] = [rule.conditions.get("every", 1) for rule in listed]
    rules.cycle = max(periods, default=1)
    for number, rule in enumerate(listed):
        judged = {name: value for name, value in rule.conditions.items() if CONDITIONS[name].takes != "faces"}
        rules.action_cost[number], rules.condition_count[number] = rule.cost, len(judged)
        for index, (name, value) in enumerate(judged.items()):
            rules.conditions[number, index] = conditions.code_of(name)
            if isinstance(value, FishFilter):
                rules.condition_values[number, index] = slot = next(slots)
                _encode_filter(rules, config, slot, value)
            else:
                rules.condition_values[number, index] = _condition_value(config, CONDITIONS[name].takes, value)
        _encode_script(rules, config, codes.RULE_SCRIPTS + number, rule.do, MOMENTS[rule.when].has_fish)
    rules.counts_losses = any("lost" in rule.conditions for rule in listed)
    has_passing_marks = bool(rules.lasts_a_turn.any())
    rules.has_upkeep = has_passing_marks or rules.counts_losses or bool(rules.renewed_rules)
    rules.has_closing = has_passing_marks or bool(rules.rules_at[codes.AT_TURN_END])


def _condition_value(config: Config, takes: str, value: Any) -> int:
    if takes == "sizes":
        return _bits(size in value for size in SIZES)
    names = {"seat": SEATS, "kind": kind_names(config), "mark": list(config.marks)}.get(takes)
    return int(value) if names is None else names.index(value)


def _encode_die(rules: Rules, config: Config) -> None:
    asked: list[Any] = [rule.conditions.get("die", ()) for rule in config.house_rules.values()]
    rules.die_faces[: len(asked)] = [sum(1 << face for face in faces) for faces in asked]
    for moment, of_moment in enumerate(rules.rules_at.tolist() if any(asked) else ()):
        lowest: dict[int, int] = {}  # by the rules that a face lets fire
        for face in range(1, DIE_FACES + 1):
            rules.faces_alike[moment, lowest.setdefault(of_moment & _bits(face in each for each in asked), face)] += 1


def _encode_traits(rules: Rules, config: Config) -> None:
    """What a search may take for granted."""
    of_spaces = [entry for space in config.spaces.values() for entry in space.effects]
    others = [*map(config.token_effects.get, token_names(config)), *(rule.do for rule in config.house_rules.values())]
    every = map(effect_of, (*of_spaces, *(entry for entries in others for entry in entries or ())))
    rules.is_restless = any(effect.changes_terrain and effect.asks != "spin" for effect in every)
    rules.is_calm = Trait.DRAWS not in traits_of(of_spaces) and all(
        _is_calm(rule, config) for rule in config.house_rules.values()
    )


def _is_calm(rule: HouseRule, config: Config) -> bool:
    if rule.when == "turn_start":
        return all(never_backfires(entry, config.marks) for entry in rule.do)
    return rule.when == "game_start" or (rule.when == "action" and Trait.DRAWS not in traits_of(rule.do))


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
