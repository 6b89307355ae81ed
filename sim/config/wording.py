"""An effect in words, from its declaration and the settings that bear on it. Nothing else builds them."""

from collections.abc import Sequence
from itertools import groupby

from sim.config.effects import EFFECTS
from sim.config.limits import MAX_STEPS
from sim.config.model import RuleOptions

THE_FISH = "the fish"


def effects_clause(effects: Sequence[str], rules: RuleOptions | None, fish: str | None = THE_FISH) -> str:
    """`you count one capture (twice), then the fish grows one size`

    `fish` names the fish where it is first mentioned. With None there is no fish, and the whole board is the tile.
    Without `rules`, as in a list of all effects, the words name the setting that decides.
    """
    clauses = []
    for name, repeats in groupby(effects):
        times = len(list(repeats))
        clause = _filled(EFFECTS[name].words, rules, fish)
        clauses.append(clause + ("" if times == 1 else " (twice)" if times == 2 else f" ({times} times)"))
        if fish and fish in clause:
            fish = THE_FISH
    return ", then ".join(clauses) or "nothing happens"


def effect_meanings() -> dict[str, str]:
    """Every effect, in words that hold under any settings."""
    return {name: effects_clause([name], None) for name in EFFECTS}


def effect_note(name: str, rules: RuleOptions) -> str:
    """What else a player must know of it, as sentences, or nothing. Effects may share a note."""
    return _filled(EFFECTS[name].note, rules, THE_FISH)


def idle_clause(name: str, rules: RuleOptions, fish: str | None) -> str:
    return _filled(EFFECTS[name].idle, rules, fish)


def takes_the_fish(rules: RuleOptions, fish: str | None) -> bool:
    """Whether an effect that costs its player a fish leaves them no choice."""
    return fish is not None and rules.fisherman_takes == "drawer"


def _filled(template: str, rules: RuleOptions | None, fish: str | None) -> str:
    tile = "the tile" if fish else "the board"
    scores = rules is not None and rules.fisherman_scores
    own_fish, a_tile = "a fish (rules.fisherman_takes says which)", "a tile (rules.spin says which)"
    if rules:
        own_fish = str(fish) if takes_the_fish(rules, fish) else f"one of your fish on {tile}, which you choose"
        a_tile = tile if fish and rules.spin == "own_tile" else "any one tile"
    return template.format(
        fish=fish,
        tile=tile,
        own_fish=own_fish,
        a_tile=a_tile,
        as_your_capture=" (it counts as captured by you)" * scores,
        as_their_capture=" (it counts as captured by your opponent)" * scores,
        counts="counts for its owner's opponent, as a captured one does" if scores else "is nobody's capture",
        most_steps=MAX_STEPS,
    )
