"""What a variant changed, in plain words."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from sim.analysis.fairness import Fairness
from sim.analysis.metrics import DEAL_SPREAD, FAIR_SCORE, HEADLINE, METRICS
from sim.config import SEATS
from sim.report.formatting import changes_phrase, few, figure, listed, with_unit
from sim.report.verdicts import FEWEST_TO_FORECAST, INVENTED_ENDINGS, label, repeats, side_names
from sim.runner.store.manifest import Series
from sim.studies.findings.groups import Shift, Shifts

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
_ALWAYS_TOLD, _FEEL, _ECHO = 1, 2, 5
_MOST_NAMED = 6
_IN_THE_ANSWER = {
    DEAL_SPREAD: ("the deal decides less", "the deal decides more"),
    "turns_p50": ("games are shorter", "games are longer"),
    "draw_rate": ("fewer games are drawn", "more games are drawn"),
    "turn_limit_rate": ("fewer games reach the turn limit", "more games reach the turn limit"),
    "wipeout_rate": ("wipeouts are rarer", "wipeouts are more common"),
    "comeback_rate": ("comebacks are rarer", "comebacks are more common"),
}


def by_importance(shifts: Iterable[Shift]) -> list[Shift]:
    """By tier, and within a tier the largest change first, measured in the metric's tolerances."""

    def size(shift: Shift) -> float:
        return 0 if math.isnan(shift.change.value) else abs(shift.change.value) / METRICS[shift.metric].tolerance

    return sorted(shifts, key=lambda shift: (_tier(shift), -size(shift)))


def rules_phrase(variant: Series, baseline: Series) -> str:
    """What the variant's rules change. Two different bots stand for the seats, so a handicap names who gets it."""
    told = changes_phrase(variant.config, baseline.config)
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
    return f"Against {baseline}, {'; '.join(clauses)}."


def pace_sentences(shifts: Mapping[str, Shifts]) -> list[str]:
    """The settled changes to length, endings and comebacks, so that an answer is not about balance alone."""
    clauses = [
        f"{told} with {few(names, 'variant')}"
        for metric, both in _IN_THE_ANSWER.items()
        for verdict, told in zip(("lower", "higher"), both, strict=True)
        if (names := [name for name, ours in shifts.items() if metric in ours and ours[metric].verdict == verdict])
    ]
    sentence = "; ".join(clauses)
    return [f"{sentence[0].upper()}{sentence[1:]}."] if clauses else []


def comparison_sentences(shifts: Shifts, bots: tuple[str, str]) -> list[str]:
    """What one variant changed, what it did not, and what is undecided."""
    ordered = [shift for shift in by_importance(shifts.values()) if _tier(shift) < _ECHO and not _is_absent(shift)]
    same = [label(shift.metric, bots) for shift in ordered if shift.verdict == "same"]
    undecided = [f"{label(each.metric, bots)} ({_needed(each)})" for each in ordered if each.verdict == "undecided"]
    sentences = [_some("The same", same, 2 * _MOST_NAMED), _some("Undecided", undecided, _MOST_NAMED // 2)]
    return [*changed_sentences("Changed", shifts, bots), *filter(None, sentences)]


def changed_sentences(heading: str, shifts: Shifts, bots: tuple[str, str], besides: Collection[str] = ()) -> list[str]:
    """The changes that matter most with their figures, and all the others by name, so that none is hidden."""
    changed = [each for each in by_importance(shifts.values()) if each.is_change and each.metric not in besides]
    changed = [each for each in changed if _tier(each) < _ECHO]
    count = max(_MOST_NAMED, sum(_tier(each) <= _ALWAYS_TOLD for each in changed))
    told = [f"{label(each.metric, bots)} {_now_and_before(each)}" for each in changed[:count]]
    rest = [f"{label(each.metric, bots)} ({_direction(each)})" for each in changed[count:]]
    return [*([f"{heading}: {'; '.join(told)}."] if told else []), *([f"Also: {listed(rest)}."] if rest else [])]


def _is_absent(shift: Shift) -> bool:
    return shift.metric in INVENTED_ENDINGS and shift.before == shift.after == 0


def _tier(shift: Shift) -> int:
    return _TIERS.get(shift.metric, _FEEL)


def _direction(shift: Shift) -> str:
    return "up" if shift.verdict == "higher" else "down"


def _now_and_before(shift: Shift) -> str:
    now = figure(shift.metric, shift.after)
    is_named = METRICS[shift.metric].unit in METRICS[shift.metric].label.lower()
    return f"{now if is_named else with_unit(shift.metric, now)} (was {figure(shift.metric, shift.before)})"


def _needed(shift: Shift) -> str:
    if shift.obstacle == "members":
        return "more games cannot settle it, as the club's members react too differently"
    if math.isnan(shift.change.low):
        return "too few such games"
    if shift.change.n < FEWEST_TO_FORECAST:
        return "too few games to say how many would settle it"
    if shift.games_needed is None:
        return "if it stays there, no practical number of games would settle it"
    return f"about {shift.games_needed:,} games would settle it"


def _some(heading: str, items: Sequence[str], most: int) -> str:
    more = [f"and {len(items) - most} more"] if len(items) > most else []
    return f"{heading}: {'; '.join([*items[:most], *more])}." if items else ""
