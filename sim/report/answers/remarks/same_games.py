"""Variants that are the same game, in words."""

from sim.report.words import counted
from sim.studies.shared.judging.same_games import SameGames


def same_game_sentences(same: SameGames, listed_in: str = "") -> list[str]:
    """The first serves as the example."""
    if not same.variants:
        return []
    (name, (first, cause)), *others = same.variants.items()
    more = f" {counted(len(others), 'more variant')} likewise {'repeats' if len(others) == 1 else 'repeat'} another."
    result = "Any difference between such variants is luck."
    if same.played_once:
        result = f"Each game was played once{f'; {listed_in} lists the repeats' * bool(listed_in and others)}."
    return [f"{name} is the same game as {first}, since {cause}.{more * bool(others)} {result}"]
