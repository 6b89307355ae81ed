"""The most of each count that the rules allow in one game, so that no interval runs past it."""

from sim.config.effects import Trait
from sim.config.model import SIZES, Config, EffectCall, Effects
from sim.config.possibilities import Movement, Possibilities, times


class Ceilings(dict[str, int]):
    """Never changed, so a table that carries them need not copy them for every column that is read."""

    def __deepcopy__(self, memo: object) -> "Ceilings":
        return self


def ceilings(config: Config) -> Ceilings:
    """A ceiling need not be within reach. A count that only the length of the game limits has none."""
    possible, board = Possibilities(config), config.board
    pile, can_breed = sum(possible.tokens.values()), possible.can(Trait.ADDS_FISH)
    figures = [sum(getattr(config.fish.supply, size)[seat] for size in SIZES) for seat in (0, 1)]
    fish = figures if can_breed else config.fish.start

    found = {
        "turns": config.win.turn_limit,
        "captures": max(config.win.captures) - 1 + _largest_gain(possible, max(figures)),
    }
    if not possible.can(Trait.TAKES_CAPTURE) and not config.turn.pie:
        found["lead_changes"] = found["captures"]  # each takes a capture to draw level and one to get ahead
    if not config.rules.kept_tokens and not config.actions:
        directions = max(len(Movement.of(config, size).directions) for size in possible.sizes)
        found["step_options"] = max(fish) * (board.width * board.height if possible.passing_wrecks else directions)
    if not pile or config.rules.empty_pile != "reshuffle":
        found["tokens_drawn"] = pile
        found |= {token_ceiling(name): min(count, pile) for name, count in config.tokens.items() if count}
    if not can_breed or config.rules.lost_figures != "return":
        found["births"] = sum(fish) - sum(config.fish.start)
    if not possible.growing or ("births" in found and not possible.can(Trait.SHRINKS)):
        found["growths"] = possible.growing * sum(fish) * (len(config.sizes_in_use) - 1)
    happenings = {
        "pile_emptied": pile,
        "wreck_passes": possible.passing_wrecks,
        "big_fish": possible.growing and possible.sizes & {"big", "huge"},
        "rule_wins": possible.can_end_by("rule"),
        "quiet_endings": possible.can_end_by("quiet"),
    }
    return Ceilings(found | {name: 0 for name, can_happen in happenings.items() if not can_happen})


def token_ceiling(name: str) -> str:
    """The key for how often one kind of token can be drawn."""
    return f"tokens.{name}"


def _largest_gain(possible: Possibilities, figures: int) -> int:
    """Between two checks of the end, which come after a step and after a whole list, with the token that it draws."""
    config = possible.config
    worth = max(config.sizes[size].worth for size in possible.sizes) + possible.most_added_worth
    hooked = worth * config.rules.fisherman_scores

    def gain(effects: Effects) -> int:
        at_once = tuple(entry for entry in effects if EffectCall.of(entry).all)
        eaten = times(effects, Trait.EATS) + (figures - 1) * times(at_once, Trait.EATS)
        return times(effects, Trait.ADDS_CAPTURE) + hooked * times(effects, Trait.REMOVES) + worth * eaten

    lists = possible.standing_lists(), possible.token_lists()
    return max(worth, sum(max(map(gain, each), default=0) for each in lists))
