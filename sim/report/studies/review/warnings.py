"""A warning's headline, its evidence, and what to look for in its game."""

from typing import NamedTuple

from sim.report.formatting import with_interval
from sim.report.grammar import capital, counted
from sim.report.studies.review.labels import doing, ranged, sound_range
from sim.report.verdicts import label as metric_label
from sim.studies.review.findings import CheckResult
from sim.studies.review.thresholds import CARELESSNESS, EARLY_TURNS, LOPSIDED, NEARLY_AS_GOOD

_SIMPLE = {
    "rush": ("Rushing", "takes any risk for a capture"),
    "grow first": ("Growing first", "would rather grow than capture"),
    "gamble": ("Gambling", "heads for the surprises"),
}
_REMOVED = {
    "token": ("The {} token changes little", "With the {} tokens out of the pile"),
    "house_rule": ("The house rule {} changes little", "Without the house rule {}"),
    "space": ("The {} space may as well be sea", "With {} spaces that do nothing and are open to all"),
    "options": ("The options of {} spaces change little", "With {} spaces as in the box"),
    "mark": ("The powers of the mark {} change little", "With a mark {} that does nothing by itself"),
}


class Wording(NamedTuple):
    headline: str
    evidence: str
    to_watch: str


def wording(each: CheckResult) -> Wording:
    told = _BY_QUESTION[each.question](each, ranged(each.threshold, each.estimate))
    games = counted(each.estimate.n, "fresh set-up" if each.question == "opening" else "fresh game")
    limit = "" if each.check.kind in _REMOVED else f"We count {sound_range(each.threshold)} as sound. "
    return told._replace(evidence=f"{told.evidence} {limit}This is from {games}.")


def _seat(each: CheckResult, figure: str) -> Wording:
    seat, level = "second" if each.is_low else "first", each.check.thing
    assert each.measurement.example
    config = each.measurement.example.series.config
    is_handicap = any(first != second for first, second in (config.win.captures, config.turn.steps, config.fish.start))
    meant = " The seats have different rules, so this may be meant: a review seats equal players." * is_handicap
    return Wording(
        f"The {seat} player has an edge between {level} players",
        f"The first player scores {figure}.{meant}",
        f"The {seat} player wins.",
    )


def _deals(each: CheckResult, figure: str) -> Wording:
    score, spread = each.measurement.detail
    return Wording(
        "Many deals are lopsided",
        f"The first player scores {score:.0%} on average, but {figure} of the deals move that by over "
        f"{LOPSIDED * 100:.0f} points, one way or the other. A typical deal moves it by {spread * 100:.0f}.",
        "This deal gave the most one-sided results, and the seat that it favours wins.",
    )


def _worth(each: CheckResult, figure: str) -> Wording:
    thing = each.check.thing
    if each.check.kind in _REMOVED:
        headline, without = (text.format(thing) for text in _REMOVED[each.check.kind])
        metric, moved = each.measurement.detail
        most = f"The most that moves is {metric_label(metric)}: {with_interval(metric, moved, is_change=True)}. "
        return Wording(
            headline,
            f"{without}, balance, length, comebacks, wipeouts, margin and drama all stay the same. "
            f"{most * bool(moved.value)}It may still be fun, which no bot can tell.",
            "It is an ordinary game, with this part in play if any game had it.",
        )
    evidence = f"A player who avoids {doing(thing)} where they can scores {figure} against one who does not."
    if each.is_low:
        return Wording(f"The game turns on {doing(thing)}", evidence, "The player who does without loses.")
    return Wording(
        f"A player loses little by avoiding {doing(thing)}",
        f"{evidence} So it is ornament, or a hazard that good players keep away from anyway.",
        "The player who does without wins.",
    )


def _strategy(each: CheckResult, figure: str) -> Wording:
    if each.check.kind == "hider":
        sat_out = each.measurement.detail
        how = f" Of its wins, {sat_out:.0%} come by keeping the lead until the game is stopped." * (sat_out >= 0.005)
        return Wording(
            "Getting ahead and then hiding pays",
            f"A player who only keeps out of reach once it leads in captures scores {figure} against the club.{how}",
            "The hider wins. See what it does once it leads.",
        )
    name, habit = _SIMPLE[each.check.subject]
    return Wording(
        f"{name} does about as well as full play",
        f"The bot {each.check.thing}, which {habit} and has learned nothing, scores {figure} against the club.",
        f"The bot {each.check.thing} wins.",
    )


def _stalling(each: CheckResult, figure: str) -> Wording:
    return {
        "standoff": Wording(
            "The game is a stand-off",
            f"When nobody is pushed to act, {figure} of the club's games end at a limit. All other figures are pushed.",
            "Neither player risks an attack.",
        ),
        "stalls": Wording(
            "Games stall",
            f"Though the club presses on when nothing happens, {figure} of its games reach the turn limit.",
            "It is still going at the turn limit.",
        ),
        "draw_seeker": Wording(
            "A player who is behind can often hold out for a draw",
            f"A player who only keeps out of reach once it is behind draws {figure} of the games that it ends behind, "
            "against the club.",
            "The draw seeker falls behind, and is never beaten.",
        ),
        "waiter": Wording(
            "Waiting beats attacking",
            f"A player who keeps its distance for as long as it takes scores {figure} against one who closes in, and "
            "who grows reckless when nothing is captured for long.",
            "The waiter wins.",
        ),
    }[each.check.kind]


def _opening(each: CheckResult, figure: str) -> Wording:
    if each.check.kind == "good_turns":
        return Wording(
            "The first turn offers little choice",
            f"On average, {figure} first turns are within {NEARLY_AS_GOOD * 100:.0f} points of the best.",
            "No set-up had fewer good first turns.",
        )
    turn, result = each.measurement.detail, "win" if each.check.kind == "forced_win" else "capture"
    seat = "first" if turn % 2 else "second"
    return Wording(
        f"The {seat} player can force a {result} {'in' if turn == 1 else 'by'} turn {turn}",
        f"After {figure} of the club's set-ups, a seat can {result} within {EARLY_TURNS} turns whatever its opponent "
        f"does and whatever is drawn. Most often it is the {seat} player, by turn {turn}.",
        f"After this set-up the {result} can be forced, though the club may choose otherwise.",
    )


def _luck(each: CheckResult, figure: str) -> Wording:
    if each.check.kind == "from_play":
        return Wording(
            "Luck settles most of the result",
            f"With the deal and each seat's draws held fixed, only {figure} of the variation in results is left.",
            "See how little the players' choices count.",
        )
    return Wording(
        "Skill hardly counts",
        f"A player who takes {CARELESSNESS:.0%} of its decisions at random scores {figure} against the club.",
        "The careless player wins.",
    )


def _arc(each: CheckResult, figure: str) -> Wording:
    match each.check.kind:
        case "tail":
            evidence = f"{figure} of the games take more than twice the median of {each.measurement.detail:g} turns."
            return Wording("Many games drag on", evidence, "It is one of the long ones.")
        case "foregone":
            evidence = f"{figure} of all turns are played after the winner's chances have reached 80% for good."
            return Wording("The ending is long and foregone", evidence, "It is decided before half of it is played.")
        case "halfway":
            evidence = (
                f"Whoever leads in captures after turn {each.measurement.detail} goes on to win {figure} of the time."
            )
            return Wording("The second half is foregone", evidence, "That leader wins.")
        case "first_blood":
            evidence = f"Whoever captures first wins {figure} of the games that have a capture and a winner."
            return Wording("The first capture decides the game", evidence, "The player who captures first wins.")
    evidence = f"at their lowest, the winner's chances are only {figure} points below 50%."
    return Wording("The winner is seldom in trouble", capital(evidence), "The winner is never far behind.")


_BY_QUESTION = {
    "seat": _seat,
    "deals": _deals,
    "worth": _worth,
    "strategy": _strategy,
    "stalling": _stalling,
    "opening": _opening,
    "luck": _luck,
    "arc": _arc,
}
