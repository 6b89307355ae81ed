"""lbf layouts: how much of the result is decided by the deal?"""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from sim.analysis.deals import Spread, deal_scores, spread, tile_effects
from sim.analysis.estimate import ALPHA, Estimate
from sim.analysis.fairness import Fairness, fairness
from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.config import Board, Config, to_yaml, with_deal
from sim.config.limits import MAX_GAMES
from sim.report.blocks import cell, scores_plot
from sim.report.document import Block, Boards, Deal, Grid, Intervals, Point, Report, Section, Table
from sim.report.publish import CONFIRM_FILES
from sim.report.verdicts import label, plain
from sim.report.words import bots_phrase, counted, figure, listed, with_interval
from sim.runner.folder import Run
from sim.runner.manifest import CONFIRM_STAGE, Series
from sim.studies.deal_search import SHORTLIST_STAGE, search_deals
from sim.studies.plan import Options, Plan
from sim.studies.session import Session

_LAYOUTS_FILE, _TILES_FILE, _FAIREST_FILE = "layouts.csv", "tile_effects.csv", "fairest.yaml"
_ROLES = {"fairest": "Fairest", "first": "Best for first", "second": "Best for second"}
_EFFECTS_IN_TERMINAL, _EFFECTS_ON_PAGE = 3, 16


def plan(config: Config, budget: int, options: Options) -> Plan:
    players = options.players_for(config)

    def play(session: Session) -> None:
        search_deals(session, config, players, budget, options.games or MAX_GAMES)

    files = [_LAYOUTS_FILE, _TILES_FILE, _FAIREST_FILE, f"{SHORTLIST_STAGE}_games.csv", *CONFIRM_FILES]
    return Plan("layouts", f"{config.name}-layouts", [config], players, play, files=files)


def report(run: Run) -> Report:
    details, tolerance, screen = run.manifest.details, run.manifest.tolerance, run.manifest.series[0]
    config, games, confirmed = screen.config, run.games(screen), run.manifest.stage(CONFIRM_STAGE)
    screened, found = deal_scores(games), spread(games, details["every_deal"])
    effects = tile_effects(games, details["every_deal"])
    fresh = {series.name: fairness(run.games(series), tolerance) for series in confirmed}
    picks: dict[str, list[str]] = details["picks"]
    roles = {layout: [_ROLES[pick] for pick in picks if layout in picks[pick]] for layout in fresh}
    captions = {layout: f"{', '.join(roles[layout])}: {_result(fresh[layout])}" for layout in fresh}
    # The pick stands unless its fresh games speak against it, so that its figure is not chosen for being lucky.
    fairest = min(picks["fairest"], key=lambda layout: fresh[layout].balance not in ("fair", "undecided"))
    score = label(HEADLINE, screen.bots)
    rows = [(", ".join(roles[layout]), layout, cell(HEADLINE, each.score)) for layout, each in fresh.items()]
    points = [Point(layout, each.score, plain(each.balance)) for layout, each in fresh.items()]
    table = pd.concat(
        [
            screened.assign(stage="screen"),
            *(deal_scores(run.games(each)).assign(stage=CONFIRM_STAGE) for each in confirmed),
        ]
    )
    why = f"Picked from many, then given {counted(confirmed[0].games, 'fresh game')} each. First sits at the bottom."
    return Report(
        question=f"How much does the deal decide in {config.name}?",
        answer=[
            *_spread_sentences(screen, found, len(screened), tolerance),
            _extremes(score, picks, fresh),
            f"The fairest deal found is {fairest}: {_result(fresh[fairest])}. It is saved as {_FAIREST_FILE}.",
            f"{'All' if details['every_deal'] else 'A sample of'} {counted(len(screened), 'deal')} played "
            f"{counted(screen.games, 'game')}, with {bots_phrase(screen.bots)}; over them all, the score is "
            f"{_result(fairness(games, tolerance))}. Intervals are 95%.",
        ],
        featured=screen,
        brief=[
            Table(("On fresh games", "Deal", label(HEADLINE, screen.bots, opening=True)), rows),
            _strongest(effects, config.board, score),
        ],
        sections=[
            Section(
                "The fairest and the least fair deals",
                [
                    why,
                    Boards(config, [Deal(layout, caption) for layout, caption in captions.items()]),
                    scores_plot(label(HEADLINE, screen.bots, opening=True), points, tolerance),
                    f'To save any deal: lbf new NAME --extends PATH/TO/{_FAIREST_FILE} --layout "DEAL"',
                ],
            ),
            *(
                [Section("What each tile does, by place and turn", _effect_blocks(effects, config.board))]
                if len(effects)
                else []
            ),
        ],
        tables={_LAYOUTS_FILE: table[["layout", "stage", HEADLINE, "low", "high", "n"]], _TILES_FILE: effects},
        texts={
            _FAIREST_FILE: to_yaml(
                with_deal(config, fairest), name=f"{config.name}-fairest", description="The fairest deal found."
            )
        },
        checked=[screen],
    )


def _result(found: Fairness) -> str:
    return f"{with_interval(HEADLINE, found.score)}, {plain(found.balance)}"


def _spread_sentences(screen: Series, found: Spread, deals: int, tolerance: float) -> list[str]:
    name = screen.config.name
    if deals == 1:
        return [f"{name} has only one deal, so there is no spread between deals."]
    points = [f"{value * 100:.1f}" for value in (found.sd.value, found.sd.low, found.sd.high)]
    detail = (
        f"With the luck of single games taken out, the true scores of the deals have a standard deviation of "
        f"{points[0]} points ({points[1]} to {points[2]}). The deal accounts for "
        f"{with_interval(HEADLINE, found.share)} of the variance of the result."
    )
    if not found.p < ALPHA:
        return [f"These games show no spread between the deals of {name}.", detail]
    if found.sd.high <= tolerance:
        return [f"The deals of {name} differ, but by too little to matter.", detail]
    return [
        f"The deal matters in {name}: it typically moves the score by about {found.sd.value * 100:.0f} points.",
        detail,
    ]


def _extremes(score: str, picks: Mapping[str, list[str]], fresh: Mapping[str, Fairness]) -> str:
    low, high = (with_interval(HEADLINE, fresh[picks[side][0]].score) for side in ("second", "first"))
    return f"On fresh games, the deals picked as the most lopsided give a {score} of {low} and of {high}."


def _place(row: Any, board: Board) -> str:
    """By its bottom left space, as a spin names it."""
    column, rank = row.column * board.tile_size, (len(board.layout) - 1 - row.row) * board.tile_size + 1
    return f"{chr(ord('a') + column)}{rank}"


def _term(row: Any, board: Board) -> str:
    return f"{row.tile}{'' if pd.isna(row.degrees) else f'@{int(row.degrees)}'} at {_place(row, board)}"


def _largest(effects: pd.DataFrame, count: int) -> list[Any]:
    return sorted(effects.to_records(), key=lambda row: (not row.p_adjusted < ALPHA, -abs(row.effect)))[:count]


def _strongest(effects: pd.DataFrame, board: Board, score: str) -> str:
    clear = [row for row in _largest(effects, _EFFECTS_IN_TERMINAL) if row.p_adjusted < ALPHA]
    if not clear:
        return "No tile, in any place or turn, has an effect that these games can show."
    told = [f"{_term(row, board)} ({figure(HEADLINE, row.effect, is_change=True)} points)" for row in clear]
    return f"The tiles that move the {score} most, by their bottom left space: {listed(told)}."


def _effect_blocks(effects: pd.DataFrame, board: Board) -> list[Block]:
    points = [
        Point(
            _term(row, board),
            Estimate(row.effect, row.low, row.high, row.n),
            "undecided" if not row.p_adjusted < ALPHA else "higher" if row.effect > 0 else "lower",
        )
        for row in _largest(effects, _EFFECTS_ON_PAGE)
    ]
    records = effects.to_records()
    cells = pd.DataFrame(
        {
            "tile": [row.tile + ("" if pd.isna(row.degrees) else f"@{int(row.degrees)}") for row in records],
            "place": [_place(row, board) for row in records],
            "score": FAIR_SCORE + effects["effect"],
        }
    ).pivot(index="tile", columns="place", values="score")
    return [
        "How the deals with a tile in some place differ from all deals. A place is named by its bottom left space; "
        "a tile without @ stands for all its turns. Verdicts allow for the number of tiles and places, but the "
        "largest of many effects are partly lucky.",
        Intervals("The largest effects", HEADLINE, points, reference=0, are_changes=True),
        Grid("Each effect, added to an even 50%", HEADLINE, "Tile", "Place", cells, FAIR_SCORE),
    ]
