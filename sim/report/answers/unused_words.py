"""What never came into play, in words."""

from collections.abc import Sequence

from sim.report.words import counted, few
from sim.studies.shared.judging.unused import Unused

_NEVER = {
    "space": "no fish came to a {} space",
    "token": "no {} token was drawn",
    "hand": "no {} token was used from the hand",
    "house_rule": "the house rule {} never fired",
}


def unused_sentences(found: Sequence[Unused]) -> list[str]:
    """Variants that lack the same parts share a sentence."""
    variants: dict[tuple[int, str], list[str]] = {}
    for variant, games, parts in found:
        variants.setdefault((games, "; ".join(_NEVER[kind].format(name) for kind, name in parts)), []).append(variant)
    return [
        f"Never came into play in {counted(games, 'game')} of {few(names, 'variant')}: {told}."
        for (games, told), names in variants.items()
    ]
