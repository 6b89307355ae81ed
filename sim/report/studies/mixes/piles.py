"""Piles and tokens as people see them."""

from collections.abc import Sequence

from sim.report.document import Token
from sim.report.grammar import listed
from sim.studies.findings.measured import Measured
from sim.studies.mixes.piles import Piles
from sim.studies.mixes.study import MixesFindings
from sim.studies.request.piles import Pile

WISHES = {"turns": "shorter games", "comeback_rate": "more comebacks", "wipeout_rate": "fewer wipeouts"}
# All are dark enough for white letters, and the letters tell apart what the colours may not.
_COLOURS = ("#1f6fb2", "#1d8a5f", "#c2467f", "#b86a00", "#6f4bb8", "#b3352b", "#0f8794", "#66702b")


def tokens_of(kinds: Sequence[str]) -> list[Token]:
    tokens: list[Token] = []
    for place, kind in enumerate(kinds):
        first, taken = kind[0].upper(), {token.letters for token in tokens}
        choices = (first + second for second in ("", *kind[1:], str(place)))
        tokens.append(Token(kind, next(each for each in choices if each not in taken), _COLOURS[place % len(_COLOURS)]))
    return tokens


def pile_words(found: MixesFindings, pile: Measured) -> str:
    """`a pile of 3 fisherman and 5 spin tokens`"""
    held = found.piles.held(found.piles.of(pile.series.config))
    noun = "token" if sum(held.values()) == 1 else "tokens"
    return f"a pile of {listed(f'{count} {kind}' for kind, count in held.items())} {noun}"


def swapped(piles: Piles, pile: Pile) -> str:
    """From the present pile: `2 more birth, 2 fewer spin`"""
    changes = sorted(zip(piles.kinds, pile, piles.present, strict=True), key=lambda each: each[1] < each[2])
    return ", ".join(
        f"{abs(new - old)} {'more' if new > old else 'fewer'} {kind}" for kind, new, old in changes if new != old
    )


def role(found: MixesFindings, pile: Measured) -> str:
    """Why a pile that played fresh games is of interest."""
    finals = found.finals
    roles = ["best"] * (pile is finals.best) + [WISHES[wish.goal.metric] for wish in finals.wishes if wish.pile is pile]
    if not roles and pile.name in finals.passed_over:
        return "passed over"
    return ", ".join(roles) or ("tied" if pile in finals.tied else "runner-up")
