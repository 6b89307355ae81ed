"""How much does skill matter?"""

import itertools
import math
from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.analysis.stats.estimate import BLANK
from sim.report.blocks import cell, scores_plot
from sim.report.document import Grid, Intervals, Point, Report, Section, Table
from sim.report.formatting import with_interval
from sim.report.grammar import counted, listed
from sim.report.next_steps import on_the_same_game
from sim.report.remarks import title
from sim.report.results import Column, Figure, Results, Shown
from sim.report.variants import metric_column
from sim.report.verdicts import balance_words, no_verdict_sentences, repeats
from sim.studies.ladder.study import LadderFindings

_SKILL_WORDS = ((0.9, "a great deal"), (0.7, "much"), (0.6, "somewhat"))  # by the top's score against the bottom


def tell(found: LadderFindings) -> Report:
    bots, name, neighbours = found.bots, title(found), list(itertools.pairwise(found.bots))
    equals = {bot: found.pairings[bot, bot] for bot in bots}
    verdicts = {bot: balance_words(each.fairness, (bot, bot)) for bot, each in equals.items()}
    edges = [Point(bot, equals[bot].fairness.score, verdicts[bot]) for bot in reversed(bots)]
    ratings = Intervals("Rating", None, [Point(bot, found.ratings[bot]) for bot in bots])
    featured, is_skill = equals[bots[0]].series, len(found.levels) > 1
    steps = "; ".join(_result(found, *step) for step in reversed(neighbours))
    return Report(
        question=f"How much does skill matter in {name}?" if is_skill else f"Which style does best in {name}?",
        answer=[
            _skill(found, name) if is_skill else _style(found, name),
            *_seat_edges(found),
        ],
        results=_results(found, verdicts),
        cautions=[
            *_clean_sweeps(found),
            *no_verdict_sentences({each.name: each.fairness for each in found.pairings.values()}, "pairing"),
        ],
        next_steps=on_the_same_game(found, "Look for a simple policy that wins:", "review", "--ask", "strategy"),
        notes=[
            *[f"Rung by rung: {steps}."] * (len(neighbours) > 1),
            *(
                f"{listed(level)} differ in style, not in skill: they think alike, and want different things."
                for level in found.levels
                if len(level) > 1
            ),
            f"Each pair played {counted(featured.games, 'deal')} from both seats.",
        ],
        featured=featured,
        beside=[*(each.series for each in equals.values()), *(found.pairings[step].series for step in neighbours)],
        sections=[
            Section(
                "Ratings",
                [f"On the Elo scale, with {found.anchor} at 0: a lead of 200 points means scoring about 76%.", ratings],
            ),
            _who_beats_whom(found),
            Section(
                "The first player's edge with each bot",
                [scores_plot("Each bot against itself", edges, found.run.manifest.tolerance)],
            ),
        ],
    )


def _result(found: LadderFindings, bot: str, opponent: str) -> str:
    return f"{bot} scores {with_interval(HEADLINE, found.scores[bot, opponent])} against {opponent}"


def _skill(found: LadderFindings, name: str) -> str:
    """By the strongest bot against the weakest of those that differ from it in more than style."""
    top = found.bots[0]
    bottom = next(bot for bot in reversed(found.bots) if bot not in found.levels[0])
    least, result = found.scores[top, bottom].low, _result(found, top, bottom)
    if all(repeats(found.pairings[seats].fairness) for seats in ((top, bottom), (bottom, top))):
        return f"No verdict on skill in {name}: the same few games repeat."
    if not least > FAIR_SCORE:
        return f"These games do not settle whether skill matters in {name}: {result}."
    words = next((words for enough, words in _SKILL_WORDS if least >= enough), "at least a little")
    return f"Skill matters {words} in {name}: {result}."


def _style(found: LadderFindings, name: str) -> str:
    top, *others = found.bots
    if all(found.scores[top, other].low > FAIR_SCORE for other in others):
        return f"Of these styles, {top} does best in {name}: {_result(found, top, others[0])}."
    rival = min(others, key=lambda other: found.scores[top, other].value)
    return f"These games do not settle which style does best in {name}: {_result(found, top, rival)}."


def _results(found: LadderFindings, verdicts: Mapping[str, str]) -> Results:
    bots, equals = found.bots, [found.pairings[bot, bot] for bot in found.bots]
    below = [found.scores[pair] for pair in itertools.pairwise(bots)]
    seats = metric_column(
        HEADLINE, [Figure(HEADLINE, each.fairness.score) for each in equals], tolerance=found.run.manifest.tolerance
    )
    elo = f"On the Elo scale, with {found.anchor} at 0: a lead of 200 points means scoring about 76%."
    return Results(
        [
            Column("bot", "Bot", bots),
            Column("rating", "Rating", [Figure(None, found.ratings[bot]) for bot in bots], meaning=elo),
            Column(
                "score_against_next",
                "Score against the next bot",
                [Figure(HEADLINE, each) for each in (*below, BLANK)],
                meaning="Points a game against the bot in the row below, over both seats.",
            ),
            replace(seats, heading="First player's score between equals"),
            Column("verdict", "Fairness between equals", [verdicts[bot] for bot in bots]),
            Column("games", "Games of each pairing", [each.series.games for each in equals], Shown.PAGE),
        ]
    )


def _who_beats_whom(found: LadderFindings) -> Section:
    bots, scores = list(found.bots), found.scores
    cells = [[math.nan if bot == other else scores[bot, other].value for other in bots] for bot in bots]
    heading = "Each bot's score against each other, over both seats"
    grid = Grid(heading, HEADLINE, "Bot", "Opponent", pd.DataFrame(cells, bots, bots), FAIR_SCORE)
    pairs = [(*pair, cell(HEADLINE, scores[pair])) for pair in itertools.combinations(bots, 2)]
    return Section("Who beats whom", [grid, Table(("Bot", "Opponent", "Score (95% interval)"), pairs)])


def _clean_sweeps(found: LadderFindings) -> list[str]:
    """Where the bots below a rung took no point from those above, no game bounds the gap."""
    bots = found.bots[::-1]
    return [
        f"{listed(bots[:step])} took no point from the bots above, so that gap in the ratings has no upper bound."
        for step in range(1, len(bots))
        if not any(found.scores[lower, upper].value for lower in bots[:step] for upper in bots[step:])
    ]


def _seat_edges(found: LadderFindings) -> list[str]:
    told = {"first": "the first player has an edge", "second": "the second player has an edge", None: "no edge shows"}
    judged = {bot: found.pairings[bot, bot].fairness for bot in reversed(found.bots)}
    edges = {bot: each.edge for bot, each in judged.items() if each.balance != "no_verdict"}
    groups = {edge: [bot for bot in edges if edges[bot] == edge] for edge in told}
    clauses = [f"{told[edge]} with {listed(bots)}" for edge, bots in groups.items() if bots]
    return [f"Between equals, {'; '.join(clauses)}."] if clauses else []
