"""Whether a game is fair and meets its goals, in plain words, and the names that all sentences use."""

from collections.abc import Mapping, Sequence

from sim.analysis.fairness import MOST_CUT_OFF, Fairness
from sim.analysis.goals import Goal
from sim.analysis.metrics import FAIR_SCORE, HEADLINE, METRICS
from sim.config import SEATS
from sim.report.formatting import bots_phrase, few, figure, interval, with_interval, with_unit
from sim.report.grammar import counted, listed
from sim.runner.store.manifest import Series
from sim.studies.findings.measured import Measured


def goals_phrase(goals: Sequence[Goal], bots: tuple[str, str]) -> str:
    return listed(goal_phrase(goal, bots) for goal in goals)


def goal_phrase(goal: Goal, bots: tuple[str, str]) -> str:
    return f"{label(goal.metric, bots)} {wanted_phrase(goal)}"


def wanted_phrase(goal: Goal) -> str:
    if goal.direction:
        return f"{'above' if goal.direction == 'more' else 'below'} the present game's"
    low, high = (
        None if end is None else f"{end * 100:g}%" if METRICS[goal.metric].is_rate else f"{end:g}"
        for end in (goal.low, goal.high)
    )
    wanted = f"at most {high}" if low is None else f"at least {low}" if high is None else f"{low} to {high}"
    return with_unit(goal.metric, wanted)


def goal_sentence(goal: Goal, found: Measured) -> str:
    wanted = f"the goal of {goal_phrase(goal, found.series.bots)}"
    if repeats(found.fairness) or found.estimates[goal.metric].is_of_repeats:
        return f"{wanted} is not shown to be met, as the same few games repeat"
    if found.cannot_meet(goal):
        return f"{wanted} is not met, as too many games are drawn or cut off"
    outcome = {"met": "met", "failed": "not met", "undecided": "not shown to be met"}[found.status(goal)]
    estimate = found.estimates[goal.metric]
    why = ", and more games cannot settle it, as the club's members differ too much" * bool(goal.obstacle(estimate))
    return f"{wanted} is {outcome}, at {with_interval(goal.metric, estimate)}{why}"


STATUS_WORDS = {"met": "met", "failed": "not met", "undecided": "undecided"}
# What overviews show; the files have every metric.
KEY_METRICS = (HEADLINE, "turns_p50", "comeback_rate")
INVENTED_ENDINGS = ("rule_win_rate", "quiet_rate")  # not worth a word unless they happen
FEWEST_TO_FORECAST = 30
_REPEATS_ADVICE = (
    "Too little varies in the deal, the pile or the bots, so more games would show nothing new. "
    "Shuffle the tiles, or use a bot that varies its play."
)


def fair_band(tolerance: float) -> tuple[float, float]:
    return FAIR_SCORE - tolerance, FAIR_SCORE + tolerance


def plain(word: str) -> str:
    return word.replace("_", " ")


def label(metric: str, bots: tuple[str, str] | None = None, opening: bool = False) -> str:
    """A metric's label, for the middle of a sentence unless `opening`. Two different bots stand for the seats."""
    text = METRICS[metric].label
    if bots and bots[0] != bots[1]:
        for seat, bot in zip(("First player", "Second player"), bots, strict=True):
            if text.startswith(seat):
                return bot + text.removeprefix(seat)
    return text if opening else text[0].lower() + text[1:]


def side_names(bots: tuple[str, str]) -> dict[str, str]:
    """What to call each seat: by its bot, if the two differ."""
    return {seat: f"the {seat} player" if bots[0] == bots[1] else bot for seat, bot in zip(SEATS, bots, strict=True)}


def balance_words(found: Fairness, bots: tuple[str, str]) -> str:
    """The verdict in a word or two. Between different bots it is about the match, not the seats."""
    if found.balance == "no_verdict":
        return f"no verdict: games {'repeat' if repeats(found) else 'stall'}"
    if bots[0] == bots[1]:
        return plain(found.balance)
    return {"fair": "even", "favours_first": f"favours {bots[0]}", "favours_second": f"favours {bots[1]}"}.get(
        found.balance, found.balance
    )


def repeats(found: Fairness) -> bool:
    return "repeats" in found.obstacles


def no_verdict_sentences(verdicts: Mapping[str, Fairness], noun: str = "variant") -> list[str]:
    """Why the figures of some of these cannot be taken at their word."""
    repeated = [name for name, found in verdicts.items() if repeats(found)]
    stalled = [name for name, found in verdicts.items() if found.balance == "no_verdict" and not repeats(found)]
    told = []
    if repeated:
        told.append(f"In {few(repeated, noun)}, the same few games repeat, so there is no verdict. {_REPEATS_ADVICE}")
    if stalled:
        told.append(
            f"In {few(stalled, noun)}, many games are drawn or cut off by the turn limit, so the score says little "
            "about balance."
        )
    return told


def _copies(found: Fairness, games: int) -> str:
    return f"{counted(games, 'game')} are copies of only {counted(found.distinct_games or games, 'game')}"


def fairness_sentences(name: str, series: Series, found: Fairness) -> list[str]:
    """The verdict; the figure behind it; whether there is an edge; whether that matters."""
    is_match, sides = "different_bots" in found.obstacles, side_names(series.bots)
    score = (
        f"With {bots_phrase(series.bots)}, {sides['first']} scores {figure(HEADLINE, found.score.value)} over "
        f"{counted(series.games, 'game')} (95% interval: {interval(HEADLINE, found.score)}; a draw counts half)."
    )
    if repeats(found):
        return [f"No verdict on {name}: its {_copies(found, series.games)}.", _REPEATS_ADVICE]
    if found.balance == "no_verdict":
        return [f"No verdict on {name}: {_stalling(found)}.", score, _mend(found)]
    headline = _headline(name, series, found, sides, is_match)
    band = " to ".join(f"{end:.1%}".replace(".0%", "%") for end in fair_band(found.tolerance))
    edge = (
        f"Yes, for {sides[found.edge]}: the interval excludes 50%."
        if found.edge
        else "None shows: the interval includes 50%."
    )
    matters = {
        "fair": f"No: the whole interval is within {band}.",
        "undecided": f"Undecided: the interval is partly within {band}. {_to_settle(found, series.games)}",
    }.get(found.balance, f"Yes: the whole interval is outside {band}.")
    sentences = [headline, score, f"Is there an edge? {edge}", f"Does it matter? {matters}"]
    if is_match:
        sentences.append("There is no verdict on the seats themselves: with different bots, seat and skill are mixed.")
    return sentences


def _headline(name: str, series: Series, found: Fairness, sides: Mapping[str, str], is_match: bool) -> str:
    fair = "an even game between {} and {}".format(*series.bots) if is_match else "fair"
    if found.balance == "fair":
        return f"{name} is {fair}."
    if found.balance == "undecided" and found.edge:
        return f"In {name}, {sides[found.edge]} has an edge; these games do not settle whether it matters."
    if found.balance == "undecided":
        return f"These games do not settle whether {name} is {fair}."
    seat = found.balance.removeprefix("favours_")
    other = sides["second" if seat == "first" else "first"]
    return f"In {name}, {sides[seat]} beats {other}." if is_match else f"{name} favours {sides[seat]}."


def _stalling(found: Fairness) -> str:
    reasons = {
        "turn_limit": f"the bots stall, and the turn limit cuts off over {MOST_CUT_OFF:.0%} of the games",
        "draws": "over half of the games are drawn",
    }
    return "; ".join(text for obstacle, text in reasons.items() if obstacle in found.obstacles)


def _mend(found: Fairness) -> str:
    advice = "Try a higher win.turn_limit or other --bots." if "turn_limit" in found.obstacles else "Try other --bots."
    mixed = (
        " The seats also hold different bots, so seat and skill are mixed."
        if "different_bots" in found.obstacles
        else ""
    )
    return f"That score says little about balance while games go undecided.{mixed} {advice}"


def _to_settle(found: Fairness, played: int) -> str:
    if found.members_differ:
        return (
            "If the score stays there, more games cannot settle it: the differences between the club's members alone "
            f"leave {figure(HEADLINE, found.score.floor, is_change=True).lstrip('+')} points or more to each side."
        )
    if played < FEWEST_TO_FORECAST:
        return "These are too few games to say how many would settle it."
    if found.games_needed:
        return f"About {found.games_needed:,} games would settle it."
    return (
        "The score is on the very edge. If it stays there, no practical number of games would settle it; "
        "more games may move it."
    )
