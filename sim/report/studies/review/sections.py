"""The tables and pictures of a review."""

from collections.abc import Callable, Sequence

from sim.analysis.metrics import HEADLINE
from sim.report.chart.gauges import Gauge, Gauges
from sim.report.document import Block, Cell, Intervals, Opening, Openings, Point, Row, Section, Table
from sim.report.formatting import BLANK
from sim.report.grammar import capital, counted
from sim.report.results import Band, Column, Figure, Results, Shown
from sim.report.studies.review.labels import doing, label, ranged, sound_range
from sim.studies.review.findings import CheckResult, Review
from sim.studies.review.thresholds import QUESTIONS

_TOLERANCES = (
    "A tolerance is the largest change that counts as none: 2 points of the first player's score or of the comeback or "
    "wipeout rate, 1 turn, a tenth of a capture in the margin, or 1 point of drama."
)
_VERDICT_ORDER = ("warning", "undecided", "ok")
_SCORE = "Points a game against the club, from both seats, with 1 for a win and half for a draw."


def verdict_word(each: CheckResult) -> str:
    if not each.threshold.judges:
        return "not judged"
    return "undecided: the games repeat" if each.estimate.is_of_repeats else each.verdict


def overview(reviews: Sequence[Review]) -> tuple[Results, Gauges]:
    """The main table and its chart: the warnings, worst first, then what is open, sound, or not judged."""
    checks = [(review.usual.name, each) for review in reviews for each in review.results]
    checks.sort(key=lambda check: check[1].severity if check[1].verdict == "warning" else (0, 0), reverse=True)
    checks.sort(key=lambda check: (not check[1].threshold.judges, _VERDICT_ORDER.index(check[1].verdict)))
    variants, found = [name for name, _ in checks], [each for _, each in checks]
    names = [f"{name}: " * (len(reviews) > 1) + label(each) for name, each in checks]
    # The two metrics only lend their formats.
    figures = [Figure(HEADLINE if each.threshold.is_share else "turns", each.estimate) for each in found]
    sound = [sound_range(each.threshold) for each in found]
    verdicts = list(map(verdict_word, found))
    columns = [
        Column("check", "Check", names),
        Column("variant", "Variant", variants, Shown.SHEET),
        Column("question", "Question", [each.question for each in found], Shown.SHEET),
        Column("verdict", "Verdict", verdicts, meaning="A warning is confirmed on fresh games."),
        Column("value", "Figure", figures),
        Column("sound", "Sound", sound, meaning="The range in which the figure is no fault."),
        Column("n", "Games", [each.estimate.n for each in found], Shown.SHEET),
    ]
    bands = [
        Band(*each.threshold[:2], f"sound: {text}") if text else None for each, text in zip(found, sound, strict=True)
    ]
    return Results(columns), Gauges(list(map(Gauge, names, figures, bands, verdicts)))


def results_table(results: Sequence[CheckResult]) -> Table:
    """A column that no row needs is left out."""
    rows = [(each.question, label(each), _cell(each), sound_range(each.threshold)) for each in results]
    width = 4 if any(each.threshold.judges for each in results) else 3
    return Table(("Question", "Check", "Figure", "Sound")[:width], [row[:width] for row in rows])


def side_by_side(reviews: Sequence[Review]) -> Table:
    found = [{label(each): each for each in review.results if each.check.kind != "leader"} for review in reviews]
    every = {name: each for ours in found for name, each in ours.items()}
    names = sorted(every, key=lambda name: QUESTIONS.index(every[name].question))
    rows: list[Row] = [
        (
            *(every[name].question, name, sound_range(every[name].threshold)),
            *(_cell(ours[name], with_verdict=True) if name in ours else Cell(BLANK, float("nan")) for ours in found),
        )
        for name in names
    ]
    marked = [
        at for at, name in enumerate(names) if any(name in ours and ours[name].verdict == "warning" for ours in found)
    ]
    return Table(("Question", "Check", "Sound", *(review.usual.name for review in reviews)), rows, marked=marked)


def listing(title: str, preface: str, results: Sequence[CheckResult]) -> list[Section]:
    if not results:
        return []
    has_removals = any(each.check.kind in ("token", "house_rule", "space", "options", "mark") for each in results)
    return [Section(title, [preface, results_table(results), *[_TOLERANCES] * has_removals])]


def tolerance_note(reviews: Sequence[Review]) -> list[Block]:
    return [_TOLERANCES] * any(each.question == "worth" for review in reviews for each in review.results)


def pictures(review: Review, suffix: str) -> list[Section]:
    def plot(
        title: str, about: str, kinds: Sequence[str], name: Callable[[CheckResult], str], line: float | None
    ) -> list[Block]:
        points = [Point(name(each), each.estimate) for each in review.results if each.check.kind in kinds]
        return [Intervals(title, HEADLINE, points, line, about=about)] if points else []

    blocks = [
        *plot(
            "What a player can do without",
            f"{_SCORE} Near 50%, the thing is ornament; near 0, it is the whole game.",
            ["avoided"],
            lambda each: capital(doing(each.check.thing)),
            0.5,
        ),
        *plot("Simple policies", _SCORE, ["simple", "hider"], lambda each: capital(each.check.subject), 0.5),
        *plot(
            "Where the result comes from",
            "Shares of the variation in results. The deal and the draws also act together, so these need not add up. "
            "Play includes the small whims of the players.",
            ["from_deal", "from_draws", "from_play"],
            lambda each: capital(each.check.subject),
            None,
        ),
        *plot(
            "How often the leader goes on to win",
            "Of the club's games that go on after this turn with one player ahead in captures.",
            ["leader"],
            lambda each: f"After turn {each.check.thing}",
            0.5,
        ),
    ]
    return [Section(f"In pictures{suffix}", blocks)] * bool(blocks) + _openings(review, suffix)


def _openings(review: Review, suffix: str) -> list[Section]:
    if not review.openings:
        return []
    letters = {
        layout: chr(ord("A") + at) for at, layout in enumerate(dict.fromkeys(each.layout for each in review.openings))
    }
    drawn = [
        Opening(
            layout,
            fish,
            steps,
            f"Deal {letters[layout]}: {', '.join(actions) or 'no step'}. In {times} of {counted(games, 'game')}.",
        )
        for layout, fish, actions, steps, times, games in review.openings
    ]
    preface = (
        "The steps that the club chose most often in turn 1, on a few deals. Each picture is of one such game: in the "
        "others, the fish may have been placed or born elsewhere, and other tokens drawn."
    )
    return [Section(f"Favourite openings{suffix}", [preface, Openings(review.usual.config, drawn)])]


def _cell(each: CheckResult, with_verdict: bool = False) -> Cell:
    text = ranged(each.threshold, each.estimate)
    is_told = with_verdict and each.threshold.judges
    return Cell(f"{each.verdict}: {text}" if is_told else text, each.estimate.value)
