"""How much of the result is decided by the deal?"""

import math
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

import pandas as pd

from sim.analysis.deals.spread import spread_difference
from sim.analysis.fairness import Fairness
from sim.analysis.metrics import DEAL_SPREAD, FAIR_SCORE, HEADLINE, METRICS
from sim.analysis.significance import verdict
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.config import with_deal
from sim.report.blocks import scores_plot
from sim.report.document import Block, Boards, Deal, Grid, Intervals, Point, Report, Section
from sim.report.formatting import bots_phrase, few, figure, with_interval
from sim.report.grammar import counted, listed
from sim.report.next_steps import print_and_play
from sim.report.remarks import title
from sim.report.results import Column, Figure, Results, Shown
from sim.report.variants import metric_column
from sim.report.verdicts import balance_words, label, no_verdict_sentences, repeats, side_names
from sim.runner.store.manifest import Series
from sim.studies.findings.kept_config import kept_config
from sim.studies.layouts.study import ConfirmedDeal, LayoutsFindings, TileEffect

_EFFECTS_TOLD, _EFFECTS_ON_PAGE = 3, 16


def strongest_effects(effects: Sequence[TileEffect], score: str) -> str:
    clear = [each for each in _largest(effects, _EFFECTS_TOLD) if each.is_clear]
    if not clear:
        return "No tile, in any place or turn, has an effect that these games can show."
    told = [f"{_term(each)} ({figure(HEADLINE, each.effect.value, is_change=True)} points)" for each in clear]
    return f"The tiles that move {score} most, by their bottom left space: {listed(told)}."


def effects_sections(effects: Sequence[TileEffect]) -> list[Section]:
    if not effects:
        return []
    points = [
        Point(
            _term(each),
            each.effect,
            "undecided" if not each.is_clear else "higher" if each.effect.value > 0 else "lower",
        )
        for each in _largest(effects, _EFFECTS_ON_PAGE)
    ]
    in_order = sorted(effects, key=lambda each: (each.tile, -1 if each.degrees is None else each.degrees))
    cells = {(_tile(each), each.place): FAIR_SCORE + each.effect.value for each in in_order}
    tiles, places = list(dict.fromkeys(map(_tile, in_order))), sorted({each.place for each in effects})
    grid = pd.DataFrame([[cells.get((tile, place), math.nan) for place in places] for tile in tiles], tiles, places)
    noise = max((each.effect.half_width for each in effects if each.effect.half_width > 0), default=0)
    blocks: list[Block] = [
        "How the deals with a tile in some place differ from all deals. A place is named by its bottom left space; "
        "a tile without @ stands for all its turns. Verdicts allow for the number of tiles and places, but the "
        "largest of many effects are partly lucky.",
        Intervals("The largest effects", HEADLINE, points, reference=0, are_changes=True),
        Grid("Each effect, added to an even 50%", HEADLINE, "Tile", "Place", grid, FAIR_SCORE, noise),
    ]
    return [Section("What each tile does, by place and turn", blocks)]


def _tile(effect: TileEffect) -> str:
    return effect.tile if effect.degrees is None else f"{effect.tile}@{effect.degrees}"


def _term(effect: TileEffect) -> str:
    return f"{_tile(effect)} at {effect.place}"


def _largest(effects: Sequence[TileEffect], count: int) -> list[TileEffect]:
    return sorted(effects, key=lambda each: (not each.is_clear, -abs(each.effect.value)))[:count]


_LARGE_SPREAD = 0.05
_HOW_TO_READ = (
    "A deal is written as seen from the first seat, the far row first; red@90 is the red tile turned a quarter "
    "clockwise. The report draws it."
)


def tell(found: LayoutsFindings) -> Report:
    first = _tell_one(found, title(found))
    if not found.others:
        return first
    reports = {found.screen.name: first} | {
        each.screen.name: _tell_one(each, each.screen.name) for each in found.others
    }
    spreads = {each.screen.name: each.spread.sd for each in (found, *found.others)}
    plot = Intervals(label(DEAL_SPREAD, opening=True), DEAL_SPREAD, [Point(*each) for each in spreads.items()])
    sections = [Section("How much the deal decides in each", [plot])]
    for name, report in reports.items():
        sections.append(Section(name, [*report.answer, *report.notes]))
        sections += [Section(f"{name}: {each.title}", each.blocks) for each in report.sections]
    return Report(
        question=f"How much does the deal decide in {few([title(found), *list(reports)[1:]], 'config')}?",
        answer=[_against_first(found, each) for each in found.others],
        featured=found.others[0].screen.series,
        baseline=found.screen.series,
        beside=[each.screen.series for each in found.others],
        results=_results([found, *found.others]),
        cautions=[
            *no_verdict_sentences({each.screen.name: each.screen.fairness for each in (found, *found.others)}),
            *(caution for report in reports.values() for caution in report.cautions),
        ],
        sections=sections,
        configs={file: text for report in reports.values() for file, text in report.configs.items()},
    )


def _against_first(found: LayoutsFindings, other: LayoutsFindings) -> str:
    ours, theirs, first = other.spread.sd, found.spread.sd, title(found)
    change, p = spread_difference(ours, theirs)
    openings = {
        "same": "The deal decides about as much in {} as in {}",
        "higher": "The deal decides more in {} than in {}",
        "lower": "The deal decides less in {} than in {}",
        "undecided": "These games do not settle whether the deal decides more in {} or in {}",
    }
    opening = openings[verdict(change, p * len(found.others), METRICS[DEAL_SPREAD].tolerance)]
    figures = f"{with_interval(DEAL_SPREAD, ours)} against {with_interval(DEAL_SPREAD, theirs)}"
    return f"{opening.format(other.screen.name, first)}: the {label(DEAL_SPREAD)} is {figures}."


def _tell_one(found: LayoutsFindings, name: str) -> Report:
    screen, fairest = found.screen.series, found.confirmed[0]
    config, bots = screen.config, screen.bots
    deals = _lettered(found)
    headline, *spread = _spread_sentences(found, name)
    pick, *luck = _fairest_sentences(found, next(iter(deals)))
    saved = kept_config(
        found.run, with_deal(config, fairest.layout), config, f"{config.name}-fairest", "The fairest deal found."
    )
    repeating = {called: deal.fairness for called, deal in deals.items() if repeats(deal.fairness)}
    return Report(
        question=f"How much does the deal decide in {name}?",
        answer=[*no_verdict_sentences({name: found.screen.fairness}), headline, pick, *luck],
        results=_results([found]),
        cautions=[] if repeats(found.screen.fairness) else no_verdict_sentences(repeating, "deal"),
        next_steps=[print_and_play(found, found.file)] * (fairest.fairness.balance in ("fair", "undecided")),
        notes=[
            *spread,
            strongest_effects(found.tiles, label(HEADLINE, bots)),
            f"Screened {'all' if found.every_deal else 'a sample'} of the deals: {found.deals:,} of them, "
            f"in {counted(screen.games, 'game')}, with {bots_phrase(bots)}.",
        ],
        featured=screen,
        sections=[_boards_section(deals, found.file), *effects_sections(found.tiles)],
        configs={found.file: saved},
    )


def _lettered(found: LayoutsFindings) -> dict[str, ConfirmedDeal]:
    return {f"Deal {letter}": deal for letter, deal in zip(ascii_uppercase, found.confirmed, strict=False)}


class _Row(NamedTuple):
    name: str
    series: Series
    fairness: Fairness
    layout: str = ""
    spread: Estimate = BLANK


def _results(configs: Sequence[LayoutsFindings]) -> Results:
    """For each config all its deals together, and then those that played fresh games, the fairest first."""
    rows: list[_Row] = []
    deals: list[_Row] = []
    for found in configs:
        screen, prefix = found.screen, f"{found.screen.name}: " * (len(configs) > 1)
        rows.append(_Row(f"{prefix}All deals", screen.series, screen.fairness, spread=found.spread.sd))
        deals += [
            _Row(prefix + name, each.series, each.fairness, each.layout) for name, each in _lettered(found).items()
        ]
    rows += deals
    bots, tolerance = rows[0].series.bots, rows[0].fairness.tolerance
    return Results(
        [
            Column("deal", "Deal", [row.name for row in rows]),
            Column("variant", "Variant", [row.series.config.name for row in rows], Shown.SHEET),
            Column("layout", "Tiles", [row.layout for row in rows], Shown.PAGE, _HOW_TO_READ),
            Column("verdict", "Verdict", [balance_words(row.fairness, bots) for row in rows]),
            metric_column(HEADLINE, [Figure(HEADLINE, row.fairness.score) for row in rows], bots, tolerance),
            metric_column(DEAL_SPREAD, [Figure(DEAL_SPREAD, row.spread) for row in rows]),
            Column("games", "Games", [row.series.games for row in rows], Shown.PAGE),
        ]
    )


def _spread_sentences(found: LayoutsFindings, name: str) -> list[str]:
    sd, scores = found.spread.sd, sorted((each.fairness.score for each in found.confirmed), key=lambda each: each.value)
    if found.verdict == "one_deal":
        return [f"{name} has only one deal, so there is no spread between deals."]
    score, ends = label(HEADLINE, found.screen.series.bots), (scores[0], scores[-1])
    lowest, highest = (figure(HEADLINE, each.value) for each in ends)
    unseen = f", but are too few to rule out one of {sd.high * 100:.1f} points" * (sd.high > _LARGE_SPREAD)
    headlines = {
        "unsettled": f"These games do not settle whether the deals of {name} differ.",
        "none": f"These games show no spread between the deals of {name}{unseen}.",
        "slight": f"The deals of {name} differ, but typically by too little to matter.",
        "some": f"The deals of {name} differ; these games do not settle whether by enough to matter.",
        "outliers": f"Some deals of {name} differ: on fresh games, {score} runs from {lowest} to {highest}.",
        "matters": f"The deal matters in {name}: it typically moves the score by about {sd.value * 100:.0f} points.",
    }
    sentences = [headlines[found.verdict]]
    if not math.isnan(sd.high):
        typical, low, high = (f"{value * 100:.1f}" for value in (sd.value, sd.low, sd.high))
        sentences.append(
            f"With the luck of single games taken out, a typical deal's score is {typical} points ({low} to {high}) "
            f"from the average; that is the standard deviation. Of all that decides a game, "
            f"{with_interval(HEADLINE, found.spread.share)} is the deal."
        )
    if len(scores) > 1:
        low, high = (with_interval(HEADLINE, each) for each in ends)
        sentences.append(f"Among the deals that were picked for fresh games, {score} runs from {low} to {high}.")
    return sentences


def _fairest_sentences(found: LayoutsFindings, called: str) -> list[str]:
    fairest, *others = found.confirmed
    is_plausible = fairest.fairness.balance in ("fair", "undecided")
    opening = "The fairest deal found" if is_plausible else "No fair deal was found. The nearest"
    doubt = ", though nothing shows it to be better than any other" * (found.verdict in ("none", "unsettled"))
    sentences = [f"{opening} is {called}, {fairest.layout}: {_result(fairest)}. It is saved as {found.file}{doubt}."]
    if others and is_plausible:
        sentences.append("It was chosen as the nearest to 50% on fresh games, so that figure may flatter it a little.")
    return sentences


def _role(deal: ConfirmedDeal) -> str:
    sides = {pick: f"best for {side.removeprefix('the ')}" for pick, side in side_names(deal.series.bots).items()}
    return listed(sides.get(pick, "fair") for pick in deal.picked_as)


def _result(deal: ConfirmedDeal) -> str:
    return f"{with_interval(HEADLINE, deal.fairness.score)}, {balance_words(deal.fairness, deal.series.bots)}"


def _boards_section(deals: Mapping[str, ConfirmedDeal], file: str) -> Section:
    fairest = next(iter(deals.values()))
    series, bots = fairest.series, fairest.series.bots
    boards = [
        Deal(deal.layout, f"{_result(deal)}. Picked as likely {_role(deal)}.", called, marked=deal is fairest)
        for called, deal in deals.items()
    ]
    points = [Point(called, deal.fairness.score, balance_words(deal.fairness, bots)) for called, deal in deals.items()]
    blocks: list[Block] = [
        f"Picked from many, then given {counted(series.games, 'fresh game')} each, and shown from the fairest down. "
        "The first player sits at the bottom.",
        Boards(series.config, boards),
        scores_plot(label(HEADLINE, bots, opening=True), points, fairest.fairness.tolerance),
        f'To save any deal: lbf new NAME --extends PATH/TO/{file} --layout "DEAL"',
    ]
    return Section("The fairest and the least fair deals", blocks)
