"""Variants that are the same game, in words."""

from sim.report.words import counted, few
from sim.studies.shared.judging.same_games import SameGames

_MOST_CAUSES = 3


def same_game_sentences(same: SameGames) -> list[str]:
    """Variants with one cause share a sentence."""
    by_cause: dict[str, dict[str, str]] = {}
    for name, (first, cause) in same.variants.items():
        by_cause.setdefault(cause, {})[name] = first
    sentences, groups = [], list(by_cause.items())
    for cause, twins in groups[:_MOST_CAUSES]:
        first, *others = dict.fromkeys(twins.values())
        like = "the same games as others" if others else f"the same game as {first}"
        sentences.append(f"{few(list(twins), 'variant')} {'is' if len(twins) == 1 else 'are'} {like}, since {cause}.")
    if more := sum(len(twins) for _, twins in groups[_MOST_CAUSES:]):
        sentences.append(f"The like holds for {counted(more, 'further variant')}.")
    if sentences and same.played_once:
        sentences[-1] += " Variants that are one game were played once."
    elif sentences:
        sentences[-1] += " Any difference between variants that are one game is luck."
    return sentences
