"""Who wins, and how games end."""

from collections.abc import Mapping

from sim.analysis.columns import Columns
from sim.analysis.metrics import FAIR_SCORE, HEADLINE, METRICS
from sim.analysis.stats.estimate import Estimate
from sim.analysis.stats.sample import sample_from
from sim.analysis.summary import estimate_sample
from sim.report.document import Intervals, Point

ANY_RATE = "first_win_rate"  # lends its format to shares that are no metric

_ENDINGS = {
    "captures": "The winner has enough captures",
    "wipeout": "The loser has too few fish left",
    "turn_limit": "The turn limit stops the game",
    "both": "Both win at once: a draw",
}
_INVENTED_ENDINGS = {"rule": "An effect wins the game", "quiet": "Too many turns without a capture"}


def players(bots: tuple[str, str]) -> tuple[str, str]:
    """Like bots differ only in their seats. Unlike ones go by their names."""
    first, second = bots
    return ("First player", "Second player") if first == second else (f"{first} (first)", f"{second} (second)")


def score(figures: Mapping[str, Estimate], bots: tuple[str, str], tolerance: float) -> Intervals:
    first, second = bots
    title = METRICS[HEADLINE].label if first == second else f"Score of {first} against {second}"
    point = Point(players(bots)[0], figures[HEADLINE])
    return Intervals(title, HEADLINE, [point], FAIR_SCORE, (FAIR_SCORE - tolerance, FAIR_SCORE + tolerance))


def wins(figures: Mapping[str, Estimate], bots: tuple[str, str]) -> Intervals:
    first, second = players(bots)
    shares = {f"{first} wins": "first_win_rate", f"{second} wins": "second_win_rate", "Draws": "draw_rate"}
    return Intervals("Wins and draws", ANY_RATE, [Point(label, figures[name]) for label, name in shares.items()], 0)


def endings(games: Columns) -> Intervals:
    """The invented ways to end are listed only if a game took them."""
    ended = {reason: games.equals("reason", reason) for reason in _ENDINGS | _INVENTED_ENDINGS}
    points = [
        Point(label, estimate_sample(sample_from(games, METRICS[ANY_RATE], ended[reason])))
        for reason, label in (_ENDINGS | _INVENTED_ENDINGS).items()
        if reason in _ENDINGS or ended[reason].any()
    ]
    return Intervals("How games end", ANY_RATE, points, 0)
