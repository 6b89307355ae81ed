"""What is allowed, but probably not what the designer meant."""

import math

from sim.config.model import SEATS, STANDARD_TOKENS, Config


def notes(config: Config) -> list[str]:
    found = list(config.remarks)
    dealt = {placed.tile for placed in config.board.pool}
    if undealt := [name for name in config.board.tiles if name not in dealt]:
        found.append(f"Tiles that are defined but never dealt: {', '.join(undealt)}. See board.layout and board.spare.")
    spaces = {symbol for name in dealt for row in config.board.tiles[name] for symbol in row}
    if any(config.tokens.values()) and "?" not in spaces:
        found.append("No token is ever drawn, since no tile in play has a surprise space (?).")
    if unused := [name for name, count in config.tokens.items() if not count and name not in STANDARD_TOKENS]:
        found.append(f"Invented tokens that are not in the pile: {', '.join(unused)}. Give them a count under tokens.")
    for index, seat in enumerate(SEATS):
        most = _most_captures(config, 1 - index, spaces)
        if config.win.captures[index] > most:
            found.append(
                f"The {seat} player cannot reach win.captures of {config.win.captures[index]}: "
                f"the opponent's figures allow at most {most}."
            )
    return found


def _most_captures(config: Config, victim: int, spaces: set[str]) -> float:
    """An upper bound, so the note is never a false alarm."""
    pile = config.tokens if "?" in spaces else {}
    effects = [effect for name, count in pile.items() for effect in config.token_effects[name] * count]
    if "score" in effects and config.rules.empty_pile == "reshuffle":
        return math.inf
    supply = config.fish.supply
    figures = config.fish.start[victim]
    if "B" in spaces or "birth" in effects:
        figures = supply.small[victim]
        if ("P" in spaces or "grow" in effects) and supply.medium[victim]:
            figures += supply.medium[victim] + supply.big[victim]
    return figures + effects.count("score")
