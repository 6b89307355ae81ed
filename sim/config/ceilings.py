"""The most of each count that the rules allow in one game, so that no interval runs past it."""

from functools import partial

from sim.config.effects import EFFECTS, Trait
from sim.config.model import SIZES, Config

_STRAIGHT, _DIAGONAL = 4, 4


class Ceilings(dict[str, int]):
    """Never changed, so a table that carries them need not copy them for every column that is read."""

    def __deepcopy__(self, memo: object) -> "Ceilings":
        return self


def ceilings(config: Config) -> Ceilings:
    """A ceiling need not be within reach. A count that only the length of the game limits has none."""
    board = config.board
    symbols = {symbol for placed in board.pool for row in board.tiles[placed.tile] for symbol in row}
    lists = [space.effects for space in config.spaces.values() if space.symbol in symbols]
    lists += [rule.do for rule in config.house_rules.values()]
    can_draw = "?" in symbols or any("draw" in each for each in lists)
    pile = sum(config.tokens.values()) if can_draw else 0
    tokens = [config.token_effects[name] for name, count in config.tokens.items() if count and pile]
    effects = {effect for each in (*lists, *tokens) for effect in each}

    figures = [sum(getattr(config.fish.supply, size)[seat] for size in SIZES) for seat in (0, 1)]
    can_breed, can_grow = "B" in symbols or "birth" in effects, "P" in symbols or "grow" in effects
    fish = figures if can_breed else config.fish.start
    has_passes = "W" in symbols and any(config.sizes[size].wrecks for size in config.sizes_in_use)
    only_gains = "lose_score" not in effects and not config.turn.pie

    worth = max(config.sizes[size].worth for size in config.sizes_in_use)
    gain = partial(_most_scored, hooked=worth * config.rules.fisherman_scores)
    # The end is checked after a whole list, and a list may draw a token.
    leap = max(worth, max(map(gain, lists), default=0) + max(map(gain, tokens), default=0))
    captures = max(config.win.captures) - 1 + leap

    found = {"turns": config.win.turn_limit, "captures": captures}
    if only_gains:  # each change of the lead takes a capture to draw level and one to get ahead
        found["lead_changes"] = captures
    directions = _STRAIGHT + _DIAGONAL * any(config.sizes[size].moves == "any" for size in config.sizes_in_use)
    if not config.rules.kept_tokens:
        found["step_options"] = max(fish) * (board.width * board.height if has_passes else directions)
    if not pile or config.rules.empty_pile != "reshuffle":
        found["tokens_drawn"] = pile
        found |= {token_ceiling(name): min(count, pile) for name, count in config.tokens.items() if count}
    if not can_breed or config.rules.lost_figures != "return":
        found["births"] = sum(fish) - sum(config.fish.start)
    if not can_grow or ("births" in found and not effects & {"shrink", "shrink_enemy"}):
        found["growths"] = can_grow * sum(fish) * (len(config.sizes_in_use) - 1)
    possible = {
        "pile_emptied": pile,
        "wreck_passes": has_passes,
        "big_fish": any(config.fish.supply.big) or any(config.fish.supply.huge),
        "rule_wins": "win" in effects,
        "quiet_endings": config.win.quiet_turns is not None,
    }
    return Ceilings(found | {name: 0 for name, can_happen in possible.items() if not can_happen})


def token_ceiling(name: str) -> str:
    """The key for how often one kind of token can be drawn."""
    return f"tokens.{name}"


def _most_scored(effects: tuple[str, ...], hooked: int) -> int:
    return sum(
        hooked if EFFECTS[effect].asks == "hook" else bool(EFFECTS[effect].traits & (Trait.ADDS_CAPTURE | Trait.WINS))
        for effect in effects
    )
