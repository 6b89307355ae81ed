"""What never came into play, in words."""

from collections.abc import Sequence

from sim.report.words import counted, few
from sim.studies.shared.judging.unused import Unused

_NEVER = {
    "space": "no step ended on any {} space",
    "token": "the {} token was never drawn",
    "hand": "no kept {} token was ever used",
    "house_rule": "the house rule {} never fired",
}


def absence(kind: str, name: str) -> str:
    return "no current carried a fish" if (kind, name) == ("space", "current") else _NEVER[kind].format(name)


def unused_sentences(found: Sequence[Unused]) -> list[str]:
    """Variants that lack the same parts share a sentence."""
    variants: dict[tuple[int, str], list[str]] = {}
    for variant, games, parts in found:
        variants.setdefault((games, "; ".join(absence(*part) for part in parts)), []).append(variant)
    return [
        f"In {counted(games, 'game')} of {few(names, 'variant')}, {told}. What never comes into play is not tested."
        for (games, told), names in variants.items()
    ]
