"""OpenSpiel's numbers for actions, and its bound on a game's length."""

from collections.abc import Sequence

from sim.config import Config, Placed
from sim.config.effects import Trait, traits_of
from sim.config.limits import DIE_FACES, MAX_STEPS
from sim.config.model import TURNS, Effects
from sim.engine.notation import face_names, space_name, token_names


class Numbering:
    """Placements, hooks, spins, steps by origin and target, and then what only an invented game has.

    Chance has its own numbers: tiles, then tokens, then the faces of a die.
    """

    def __init__(self, config: Config) -> None:
        board, side = config.board, config.board.tile_size
        self._spaces = spaces = [space_name(space, board.width) for space in range(board.width * board.height)]
        corners = [name for at, name in enumerate(spaces) if at % side == at // board.width % side == 0]
        self._before_steps = [f"{verb}:{space}" for verb in ("place", "hook") for space in spaces]
        self._before_steps += [f"spin:{corner}:{way}" for corner in corners for way in ("left", "right")]
        self._steps_end = len(self._before_steps) + len(spaces) ** 2
        self._after_steps = _invented_actions(config, spaces) if config.is_invented else []
        self.tiles = [Placed(name, degrees) for name in face_names(board) for degrees in TURNS]
        self.chances = [*map(deal_action, self.tiles), *(f"draw:{token}" for token in token_names(config))]
        self.chances += [f"roll:{face}" for face in range(1, DIE_FACES + 1) if config.has_die]
        self.actions = self._steps_end + len(self._after_steps)
        blocks = ((spaces, 0), (self._before_steps, 0), (self._after_steps, self._steps_end), (self.chances, 0))
        self._numbers = {text: number for texts, start in blocks for number, text in enumerate(texts, start)}

    def number_of(self, action: str) -> int:
        if action in self._numbers:
            return self._numbers[action]
        origin, target = action.split("-")
        return len(self._before_steps) + self._numbers[origin] * len(self._spaces) + self._numbers[target]

    def text_of(self, number: int, is_chance: bool) -> str:
        if is_chance or number < len(self._before_steps):
            return (self.chances if is_chance else self._before_steps)[number]
        if number >= self._steps_end:
            return self._after_steps[number - self._steps_end]
        origin, target = divmod(number - len(self._before_steps), len(self._spaces))
        return f"{self._spaces[origin]}-{self._spaces[target]}"


def deal_action(placed: Placed) -> str:
    return f"deal:{placed.tile}@{placed.degrees}"


def _invented_actions(config: Config, spaces: Sequence[str]) -> list[str]:
    verbs = ["pick", "move", *(f"use:{token}" for token in token_names(config) if token in config.rules.kept_tokens)]
    verbs += [f"act:{name}" for name in config.actions]
    at_spaces = [f"{verb}:{space}" for verb in verbs for space in spaces]
    return ["grow:no", "grow:yes", "pie:keep", "pie:swap", *at_spaces, *["pass"] * bool(config.actions)]


def longest_game(config: Config) -> int:
    """An upper bound on the decisions. OpenSpiel takes it as the bound on chance nodes too, hence the tiles."""
    tokens = [config.token_effects[token] for token in token_names(config)]
    spaces, rules = [space.effects for space in config.spaces.values()], config.house_rules.values()
    lists = (*tokens, *spaces, *(rule.do for rule in rules))
    has_extra_steps = any(traits_of(effects) & Trait.ADDS_STEP for effects in lists)
    steps = MAX_STEPS if has_extra_steps else max(*config.turn.steps, config.turn.opening_steps or 0)
    # A token that is kept is used at most once for each time that it is drawn.
    of_a_draw = max([1, *map(len, tokens)]) + bool(config.rules.kept_tokens)

    def decisions(effects: Effects) -> int:
        return sum(of_a_draw if traits_of([effect]) & Trait.DRAWS else 1 for effect in effects)

    def of_rules(moment: str) -> int:
        of_moment = [rule for rule in rules if rule.when == moment]
        return sum(decisions(rule.do) for rule in of_moment) + any("die" in rule.conditions for rule in of_moment)

    of_a_step = 1 + max(max([of_a_draw, *map(decisions, spaces)]) + of_rules("step"), of_rules("action"))
    of_a_turn = of_rules("turn_start") + steps * of_a_step + of_rules("turn_end")
    before_turns = len(config.board.pool) + sum(config.fish.start) + 2 * of_rules("game_start")
    return before_turns + config.turn.pie + config.win.turn_limit * of_a_turn
