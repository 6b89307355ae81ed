"""lbf ladder: how much does skill matter?"""

import itertools
from collections.abc import Mapping, Sequence

from sim.analysis.fairness import fairness
from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.analysis.ratings import cross_table, ratings
from sim.analysis.stats.estimate import Estimate, without_interval
from sim.config import Config, ConfigError
from sim.report.blocks import cell, scores_plot
from sim.report.document import Grid, Intervals, Point, Report, Section, Table
from sim.report.verdicts import balance_words, stalling_warning
from sim.report.words import counted, listed, with_interval
from sim.runner.match import Match
from sim.runner.store.folder import Run
from sim.studies.plan import Options, Plan
from sim.studies.session import Order, Session

DEFAULT_LADDER = "random,greedy,tactician,expert"
DEFAULT_LADDER_GAMES = 1_000
_LADDER_FILE, _RATINGS_FILE = "ladder.csv", "ratings.csv"
_SKILL_WORDS = ((0.9, "a great deal"), (0.7, "much"), (0.6, "somewhat"))  # by the top's score against the bottom


def plan(config: Config, options: Options) -> Plan:
    players = [options.player(name.strip(), config) for name in (options.bots or DEFAULT_LADDER).split(",")]
    if len({player.name for player in players}) < max(len(players), 2):
        raise ConfigError("A ladder needs two or more bots, each named once, as in --bots greedy,tactician.")

    def play(session: Session) -> None:
        orders = []
        for first, second in itertools.product(players, repeat=2):
            match = Match(config, (first, second), session.seed, traced=first is second is players[-1])
            orders.append(
                Order(f"{first.name} vs {second.name}", match, options.games_for(config, DEFAULT_LADDER_GAMES))
            )
        session.play(orders)

    return Plan("ladder", f"{config.name}-ladder", [config], players, play, files=[_LADDER_FILE, _RATINGS_FILE])


def report(run: Run) -> Report:
    series, tolerance = run.manifest.series, run.manifest.tolerance
    games = {each.bots: run.games(each) for each in series}
    anchor, featured = series[0].bots[0], series[-1]
    scores, rated = cross_table(games), ratings(games, anchor)
    bots = rated["bot"].tolist()[::-1]  # weakest first
    score = {(row.bot, row.opponent): Estimate(row.score, row.low, row.high, row.n) for row in scores.to_records()}
    rating = {row.bot: Estimate(row.rating, row.low, row.high, 0) for row in rated.to_records()}
    rating[anchor] = without_interval(0, 0)
    edges = {bot: fairness(games[bot, bot], tolerance) for bot in bots}

    rungs = [
        f"{upper} scores {with_interval(HEADLINE, score[upper, lower])} against {lower}"
        for lower, upper in itertools.pairwise(bots)
    ]
    rows = [
        (
            bot,
            cell(None, rating[bot]),
            cell(HEADLINE, edges[bot].score),
            balance_words(edges[bot], (bot, bot)),
        )
        for bot in reversed(bots)
    ]
    table = Table(("Bot", "Rating", "First's score against itself", "Fairness"), rows)
    cross = scores.pivot(index="bot", columns="opponent", values="score").reindex(index=bots[::-1], columns=bots[::-1])
    pairs = [
        (upper, lower, cell(HEADLINE, score[upper, lower])) for upper, lower in itertools.combinations(bots[::-1], 2)
    ]
    return Report(
        question=f"How much does skill matter in {featured.config.name}?",
        answer=[
            _skill(featured.config.name, bots, score[bots[-1], bots[0]]),
            f"Rung by rung: {'; '.join(rungs)}.",
            *_clean_sweeps(bots, score),
            *_seat_edges({bot: found.edge for bot, found in edges.items() if found.balance != "no_verdict"}),
            *stalling_warning(
                [each.name for each in series if fairness(games[each.bots]).balance == "no_verdict"], "pairing"
            ),
            f"Each pair played {counted(featured.games, 'deal')} from both seats.",
        ],
        featured=featured,
        brief=[table],
        sections=[
            Section(
                "Ratings",
                [
                    f"On the Elo scale, with {anchor} at 0: a lead of 200 points means scoring about 76%.",
                    Intervals("Rating", None, [Point(bot, rating[bot]) for bot in reversed(bots)]),
                ],
            ),
            Section(
                "Who beats whom",
                [
                    Grid(
                        "Each bot's score against each other, over both seats",
                        HEADLINE,
                        "Bot",
                        "Opponent",
                        cross,
                        FAIR_SCORE,
                    ),
                    Table(("Bot", "Opponent", "Score (95% interval)"), pairs),
                ],
            ),
            Section(
                "The first player's edge at each level",
                [
                    scores_plot(
                        "Each bot against itself",
                        [Point(bot, found.score, balance_words(found, (bot, bot))) for bot, found in edges.items()],
                        tolerance,
                    )
                ],
            ),
        ],
        tables={_LADDER_FILE: scores, _RATINGS_FILE: rated},
        checked=[each for each in series if each.bots[0] == each.bots[1]],
    )


def _skill(name: str, bots: Sequence[str], top_against_bottom: Estimate) -> str:
    result = f"{bots[-1]} scores {with_interval(HEADLINE, top_against_bottom)} against {bots[0]}"
    if not top_against_bottom.low > FAIR_SCORE:
        return f"These games do not settle whether skill matters in {name}: {result}."
    words = next((words for least, words in _SKILL_WORDS if top_against_bottom.low >= least), "at least a little")
    return f"Skill matters {words} in {name}: {result}."


def _clean_sweeps(bots: Sequence[str], score: Mapping[tuple[str, str], Estimate]) -> list[str]:
    """`bots` are weakest first. Where the bots below a rung took no point from those above, no game bounds the gap."""
    return [
        f"{listed(bots[:rung])} took no point from the bots above, so that gap in the ratings may be far larger "
        "than its interval shows."
        for rung in range(1, len(bots))
        if not any(score[lower, upper].value for lower in bots[:rung] for upper in bots[rung:])
    ]


def _seat_edges(edges: dict[str, str | None]) -> list[str]:
    told = {"first": "the first player has an edge", "second": "the second player has an edge", None: "no edge shows"}
    groups = {edge: [bot for bot in edges if edges[bot] == edge] for edge in told}
    clauses = [f"{told[edge]} with {listed(bots)}" for edge, bots in groups.items() if bots]
    return [f"Between equals, {'; '.join(clauses)}."] if clauses else []
