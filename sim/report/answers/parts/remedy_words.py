"""The remedies of `lbf design`, each as a sentence that a group can follow at the table."""

from sim.config import Config, layout_text
from sim.report.grammar import counted, listed
from sim.report.html.boards import tile_places
from sim.report.rulebook import turn_words
from sim.runner.store.manifest import Series

_DIE = 6


def remedy_sentence(kind: str, remedy: Series, present: Config) -> str:
    config = remedy.config
    if kind == "limited turns":
        return _limited_turns(config, present)
    if kind == "pinned tile":
        return _pinned_tile(config, present)
    if kind == "pie rule":
        return "After the first turn, the second player may swap sides with the first."
    if kind == "shorter first turn":
        return f"In the very first turn of the game, take only {counted(config.turn.opening_steps or 1, 'step')}."
    count = len(remedy.layouts)
    how = "roll a die and lay out the one with that number" if count == _DIE else "lay out any one of them"
    return f"Instead of dealing, use the {count} fair set-ups: {how}."


def set_up_lines(remedy: Series) -> list[str]:
    return [f"Set-up {number}: {layout}" for number, layout in enumerate(remedy.layouts, 1)]


def _limited_turns(config: Config, present: Config) -> str:
    limits = {tile: turns for tile, turns in config.board.turns.items() if turns != present.board.turns.get(tile)}
    clauses = [f"lay the {tile} tile only {listed(map(_lying, turns), 'or')}" for tile, turns in limits.items()]
    return f"Deal as usual, but {', and '.join(clauses)}. Upright is as in its picture, seen from the first seat."


def _lying(degrees: int) -> str:
    return f"with {turn_words(degrees)}" if degrees else "upright"


def _pinned_tile(config: Config, present: Config) -> str:
    (tile,) = set(config.board.pinned) - set(present.board.pinned)
    (place,) = (each for each in tile_places(config, layout_text(config.board.layout)) if each.tile == tile)
    turned = ", turned at random" * config.board.rotate
    return (
        f"Always lay the {tile} tile on {place.spaces}{turned}, and deal the others as usual. "
        "The first player's near left corner is a1."
    )
