"""What a variant changed, in plain words."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from sim.analysis.fairness import Fairness
from sim.analysis.metrics import DEAL_SPREAD, FAIR_SCORE, HEADLINE, METRICS
from sim.config import SEATS
from sim.report.formatting import few, figure, pile_phrase, with_unit
from sim.report.grammar import listed
from sim.report.rulebook import rule_changes
from sim.report.verdicts import FEWEST_TO_FORECAST, INVENTED_ENDINGS, label, repeats, side_names
from sim.runner.store.manifest import Series
from sim.studies.findings.groups import Difference, Differences

# How much a change matters to a designer: who wins; how games end and how long they take; how they feel, which is
# where any metric not named here goes; how often things happen; and last what another metric has said already.
_TIERS = {
    **dict.fromkeys((HEADLINE, DEAL_SPREAD), 0),
    **dict.fromkeys(("draw_rate", "turn_limit_rate", "wipeout_rate", *INVENTED_ENDINGS), 1),
    **dict.fromkeys(("turns_p50", "comeback_rate"), 1),
    **dict.fromkeys(("tokens_drawn", "pile_emptied_rate", "births", "growths", "wreck_passes", "big_fish_rate"), 3),
    **dict.fromkeys(("turns", "turns_p10"), 4),
    **dict.fromkeys(("first_win_rate", "second_win_rate", "first_decisive_rate"), 5),
}
_ALWAYS_TOLD, _FEEL, _REDUNDANT = 1, 2, 5
_MOST_NAMED, _MOST_IN_AN_ANSWER = 6, 3
_MOST_COUNTS = 2  # of tokens that changed; with more, the whole pile is easier to read
_IN_THE_ANSWER = {
    DEAL_SPREAD: ("the deal decides less", "the deal decides more"),
    "turns_p50": ("games are shorter", "games are longer"),
    "draw_rate": ("fewer games are drawn", "more games are drawn"),
    "turn_limit_rate": ("fewer games reach the turn limit", "more games reach the turn limit"),
    "wipeout_rate": ("wipeouts are rarer", "wipeouts are more common"),
    "comeback_rate": ("comebacks are rarer", "comebacks are more common"),
}


def by_importance(differences: Iterable[Difference]) -> list[Difference]:
    """By tier, and within a tier the largest change first, measured in the metric's tolerances."""

    def size(difference: Difference) -> float:
        return (
            0
            if math.isnan(difference.change.value)
            else abs(difference.change.value) / METRICS[difference.metric].tolerance
        )

    return sorted(differences, key=lambda difference: (_tier(difference), -size(difference)))


def rules_phrase(variant: Series, baseline: Series) -> str:
    """What the variant's rules change. Two different bots stand for the seats, so a handicap names who gets it."""
    changes = rule_changes(variant.config, baseline.config)
    if len(changes) > _MOST_COUNTS and all(change.key.startswith("tokens.") for change in changes):
        return f"a pile of {pile_phrase(variant.config)}"
    told = "; ".join(change.phrase for change in changes) or "nothing"
    if len(set(variant.bots)) == 1:
        return told
    return re.sub(
        r"for the (first|second)(?: player\b|(?=[;)]| \(|$))",
        lambda seat: f"for {variant.bots[SEATS.index(seat[1])]}",
        told,
    )


def balance_move(before: Fairness, after: Fairness, verdict: str, bots: tuple[str, str]) -> str:
    """What a variant does to the balance, to be followed by "with VARIANT". `verdict` is that of first_score."""
    if after.balance == "no_verdict" or repeats(before):
        return "there is no verdict on the balance"
    if verdict == "same":
        return "the balance stays the same"
    if verdict == "undecided":
        return "these games do not settle whether the balance moves"
    gains, loses = ("first", "second") if verdict == "higher" else ("second", "first")
    side = side_names(bots)[gains]
    if before.edge == loses and before.balance != "no_verdict":
        if after.edge == gains:
            return f"the balance swings past even to {side}"
        if abs(after.score.value - FAIR_SCORE) < abs(before.score.value - FAIR_SCORE):
            return "the balance moves closer to even"
    return f"the balance moves towards {side}"


def balance_headline(baseline: str, moves: Mapping[str, str]) -> str:
    """`moves` has each variant's `balance_move`."""
    names = {move: [name for name in moves if moves[name] == move] for move in moves.values()}
    clauses = [f"{move} with {few(found, 'variant')}" for move, found in names.items()]
    if len(names) == 1 and len(moves) > 2:
        clauses = [f"{move} with each of the {len(moves)} variants" for move in names]
    return f"Against {baseline}, {'; '.join(clauses)}."


def pace_sentences(differences: Mapping[str, Differences]) -> list[str]:
    """The settled changes to length, endings and comebacks, so that an answer is not about balance alone."""
    if len(differences) <= _MOST_IN_AN_ANSWER:
        by_variant = {
            name: [
                both[ours[metric].verdict == "higher"]
                for metric, both in _IN_THE_ANSWER.items()
                if metric in ours and ours[metric].is_change
            ]
            for name, ours in differences.items()
        }
        sentences = [f"With {name}, {listed(told)}." for name, told in by_variant.items() if told]
        return [" ".join(sentences)] if sentences else []
    clauses = [
        f"{told} with {few(names, 'variant')}"
        for metric, both in _IN_THE_ANSWER.items()
        for verdict, told in zip(("lower", "higher"), both, strict=True)
        if (names := [name for name, ours in differences.items() if metric in ours and ours[metric].verdict == verdict])
    ]
    sentence = "; ".join(clauses)
    return [f"{sentence[0].upper()}{sentence[1:]}."] if clauses else []


def comparison_sentences(differences: Differences, bots: tuple[str, str]) -> list[str]:
    """What one variant changed, what it did not, and what is undecided."""
    ordered = [
        difference
        for difference in by_importance(differences.values())
        if _tier(difference) < _REDUNDANT and not _is_absent(difference)
    ]
    same = [label(difference.metric, bots) for difference in ordered if difference.verdict == "same"]
    undecided = [f"{label(each.metric, bots)} ({_needed(each)})" for each in ordered if each.verdict == "undecided"]
    sentences = [_some("The same", same, 2 * _MOST_NAMED), _some("Undecided", undecided, _MOST_NAMED // 2)]
    return [*changed_sentences("Changed", differences, bots), *filter(None, sentences)]


def changed_sentences(
    heading: str, differences: Differences, bots: tuple[str, str], besides: Collection[str] = ()
) -> list[str]:
    """The changes that matter most with their figures, and all the others by name, so that none is hidden."""
    changed = [each for each in by_importance(differences.values()) if each.is_change and each.metric not in besides]
    changed = [each for each in changed if _tier(each) < _REDUNDANT]
    count = max(_MOST_NAMED, sum(_tier(each) <= _ALWAYS_TOLD for each in changed))
    told = [f"{label(each.metric, bots)} {_now_and_before(each)}" for each in changed[:count]]
    rest = [f"{label(each.metric, bots)} ({_direction(each)})" for each in changed[count:]]
    return [*([f"{heading}: {'; '.join(told)}."] if told else []), *([f"Also: {listed(rest)}."] if rest else [])]


def side_effects_sentence(differences: Differences, bots: tuple[str, str], besides: Collection[str]) -> str:
    """For an answer: the few changes that matter most with their figures, and how many others the report has."""
    changed = [each for each in by_importance(differences.values()) if each.is_change and each.metric not in besides]
    changed = [each for each in changed if _tier(each) < _REDUNDANT]
    told = [f"{label(each.metric, bots)} {_now_and_before(each)}" for each in changed[:_MOST_IN_AN_ANSWER]]
    rest = [f"{more} more in the report"] if (more := len(changed) - len(told)) else []
    return f"Side effects: {'; '.join([*told, *rest]) or 'none that these games can show'}."


def _is_absent(difference: Difference) -> bool:
    return difference.metric in INVENTED_ENDINGS and difference.before == difference.after == 0


def _tier(difference: Difference) -> int:
    return _TIERS.get(difference.metric, _FEEL)


def _direction(difference: Difference) -> str:
    return "up" if difference.verdict == "higher" else "down"


def _now_and_before(difference: Difference) -> str:
    now = figure(difference.metric, difference.after)
    is_named = METRICS[difference.metric].unit in METRICS[difference.metric].label.lower()
    return (
        f"{now if is_named else with_unit(difference.metric, now)} (was {figure(difference.metric, difference.before)})"
    )


def _needed(difference: Difference) -> str:
    if difference.obstacle == "members":
        return "more games cannot settle it, as the club's members react too differently"
    if math.isnan(difference.change.low):
        return "too few such games"
    if difference.change.n < FEWEST_TO_FORECAST:
        return "too few games to say how many would settle it"
    if difference.games_needed is None:
        return "if it stays there, no practical number of games would settle it"
    return f"about {difference.games_needed:,} games would settle it"


def _some(heading: str, items: Sequence[str], most: int) -> str:
    more = [f"and {len(items) - most} more"] if len(items) > most else []
    return f"{heading}: {'; '.join([*items[:most], *more])}." if items else ""
