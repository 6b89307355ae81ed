"""An effect in words, from its declaration and the settings that bear on it. Nothing else builds them."""

from collections.abc import Sequence
from itertools import groupby

from sim.config.effects import CONDITIONS, EFFECTS, Trait, effect_of
from sim.config.limits import MAX_STEPS
from sim.config.model import EffectCall, EffectEntry, FishCount, FishFilter, RuleOptions

THE_FISH = "the fish"
_ROWS = {
    "home": "on its owner's outermost row",
    "far": "on its opponent's outermost row",
    "edge": "at the board's edge",
}
_OPPONENTS = {"own": "two enemy fish", "enemy": "two of your fish"}
_ANY_CAPTOR = "its owner's opponent"
_CAPTORS = {"own": "your opponent", "enemy": "you"}


def effects_clause(effects: Sequence[EffectEntry], rules: RuleOptions | None, fish: str | None = THE_FISH) -> str:
    """`you count one capture (twice), then the fish grows one size`

    `fish` names the fish where it is first mentioned. With None there is no fish, and the whole board is the tile.
    Without `rules`, as in a list of all effects, the words name the setting that decides.
    """
    clauses = []
    for entry, repeats in groupby(effects):
        times = len(list(repeats))
        clause = _clause(EffectCall.of(entry), rules, fish)
        clauses.append(clause + ("" if times == 1 else " (twice)" if times == 2 else f" ({times} times)"))
        if fish and fish in clause:
            fish = THE_FISH
    return ", then ".join(clauses) or "nothing happens"


def _clause(call: EffectCall, rules: RuleOptions | None, fish: str | None) -> str:
    effect = effect_of(call)
    if call.which:
        fish = f"every {fish_phrase(call.which, fish)}" if call.all else f"one {fish_phrase(call.which, fish, True)}"
    captor = _CAPTORS.get((call.which.whose or "any") if call.which else "own", _ANY_CAPTOR)
    return _filled(effect.for_enemy if call.for_enemy else effect.words, rules, fish, call.mark, captor)


def fish_phrase(which: FishFilter, fish: str | None = THE_FISH, is_chosen: bool = False) -> str:
    """`small or big enemy fish beside the fish`, with no article, so that it serves for one and for many."""
    areas = {"tile": "on the tile" if fish else "", "beside": "straight beside the fish"}
    between = "between " + _OPPONENTS.get(which.whose or "", "two of its opponent's fish")
    places = (
        f"on {'an' if which.on[0].lower() in 'aeiou' else 'a'} {which.on} space" if which.on else "",
        areas.get(which.where or "", ""),
        _ROWS.get(which.row or "", ""),
        "" if which.flanked is None else "not " * (not which.flanked) + between,
    )
    words = (
        "" if which.size is None else " or ".join(which.size) or "sizeless",
        {"own": "fish of yours", "enemy": "enemy fish"}.get(which.whose or "", "fish"),
        f"marked {which.marked}" if which.marked else "",
        " and ".join(filter(None, places)),
        "(you choose)" * is_chosen,
    )
    return " ".join(filter(None, words))


def count_phrase(count: FishCount, fish: str | None) -> str:
    """`at least 2 big fish of yours`"""
    bounds = (("at least", count.at_least), ("at most", count.at_most))
    amount = " and ".join(f"{words} {bound}" for words, bound in bounds if bound is not None)
    if count.at_most in (0, count.at_least) and count.at_most is not None:
        amount = f"exactly {count.at_most}" if count.at_most else "no"
    return f"{amount} {fish_phrase(count, fish)}"


def effect_meanings() -> dict[str, str]:
    """Every effect, in words that hold under any settings."""
    calls = (EffectCall(name, FishFilter() if Trait.SWAPS in each.traits else None) for name, each in EFFECTS.items())
    return {call.name: effects_clause([call], None) for call in calls}


def aimed_meanings() -> dict[str, dict[str, str]]:
    """Each effect that takes arguments: on `one` fish that matches, on `all` of them, and `for` the opponent."""
    return {
        name: {
            "one": _filled(effect.words, None, "one fish that matches (you choose)"),
            "all": _filled(effect.words, None, "every fish that matches"),
            "for": effect.for_enemy,
        }
        for name, effect in EFFECTS.items()
        if effect.arguments
    }


def condition_meanings() -> dict[str, str]:
    """Every condition, with a placeholder for its value."""
    values = {"count": "N", "fish": "such a fish", "fish_count": "so many fish that match"}
    return {
        name: f"Only if {each.words.format(value=values.get(each.takes, each.takes.upper()))}."
        for name, each in CONDITIONS.items()
    }


def effect_note(name: str, rules: RuleOptions) -> str:
    """What else a player must know of it, as sentences, or nothing. Effects may share a note."""
    return _filled(EFFECTS[name].note, rules, THE_FISH)


def idle_clause(name: str, rules: RuleOptions, fish: str | None) -> str:
    return _filled(EFFECTS[name].idle, rules, fish)


def takes_the_fish(rules: RuleOptions, fish: str | None) -> bool:
    """Whether an effect that costs its player a fish leaves them no choice."""
    return fish is not None and rules.fisherman_takes == "drawer"


def _filled(
    template: str, rules: RuleOptions | None, fish: str | None, mark: str | None = None, captor: str = _ANY_CAPTOR
) -> str:
    tile = "the tile" if fish else "the board"
    scores = rules is not None and rules.fisherman_scores
    own_fish, a_tile = "a fish (rules.fisherman_takes says which)", "a tile (rules.spin says which)"
    if rules:
        own_fish = str(fish) if takes_the_fish(rules, fish) else f"one of your fish on {tile}, which you choose"
        a_tile = tile if fish and rules.spin == "own_tile" else "any one tile"
    return template.format(
        fish=fish,
        tile=tile,
        mark=f"the mark {mark}" if mark else "a mark",
        captor=captor,
        own_fish=own_fish,
        a_tile=a_tile,
        as_your_capture=" (it counts as captured by you)" * scores,
        as_their_capture=" (it counts as captured by your opponent)" * scores,
        counts="counts for its owner's opponent, as a captured one does" if scores else "is nobody's capture",
        most_steps=MAX_STEPS,
    )
