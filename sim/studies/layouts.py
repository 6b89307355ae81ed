"""lbf layouts: how much of the result is decided by the deal?"""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from sim.analysis.deals.scores import Spread, deal_scores, spread, tile_effects
from sim.analysis.fairness import Fairness, fairness
from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.analysis.stats.estimate import ALPHA, Estimate
from sim.config import Config, with_deal
from sim.config.limits import MAX_GAMES
from sim.report.answer_config import answer_config
from sim.report.blocks import cell, scores_plot
from sim.report.document import Block, Boards, Deal, Point, Report, Section, Table
from sim.report.publish import CONFIRM_FILES
from sim.report.verdicts import balance_words, label, side_names, stalling_warning
from sim.report.words import bots_phrase, counted, listed, with_interval
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE, Series
from sim.studies.deal_search import SHORTLIST_STAGE, search_deals
from sim.studies.layout_effects import effects_sections, strongest_effects
from sim.studies.plan import Options, Plan
from sim.studies.session import Session

_LAYOUTS_FILE, _TILES_FILE, _FAIREST_FILE = "layouts.csv", "tile_effects.csv", "fairest.yaml"
_NOT_UNFAIR = ("fair", "undecided")
_LARGE_SPREAD = 0.05


def plan(config: Config, budget: int, options: Options) -> Plan:
    players = options.players_for(config)

    def play(session: Session) -> None:
        search_deals(session, config, players, budget, options.games or MAX_GAMES)

    files = [_LAYOUTS_FILE, _TILES_FILE, _FAIREST_FILE, f"{SHORTLIST_STAGE}_games.csv", *CONFIRM_FILES]
    return Plan("layouts", f"{config.name}-layouts", [config], players, play, files=files)


def report(run: Run) -> Report:
    details, screen = run.manifest.details, run.manifest.series[0]
    config, games = screen.config, run.games(screen)
    confirmed = {series.name: series for series in run.manifest.stage(CONFIRM_STAGE)}
    fresh = {layout: fairness(run.games(series), run.manifest.tolerance) for layout, series in confirmed.items()}
    screened, effects = deal_scores(games), tile_effects(games, details["every_deal"])
    picks: dict[str, list[str]] = details["picks"]
    sides = {pick: f"best for {side.removeprefix('the ')}" for pick, side in side_names(screen.bots).items()}
    roles = {layout: listed(sides.get(pick, pick) for pick in picks if layout in picks[pick]) for layout in fresh}
    results = {
        layout: f"{with_interval(HEADLINE, found.score)}, {balance_words(found, screen.bots)}"
        for layout, found in fresh.items()
    }
    fairest, between = _fairest(picks["fairest"], fresh), spread(games, details["every_deal"])
    score = label(HEADLINE, screen.bots, opening=True)
    rows = [(roles[layout], layout, cell(HEADLINE, each.score)) for layout, each in fresh.items()]
    scores = [screened.assign(stage="screen")]
    scores += [deal_scores(run.games(series)).assign(stage=CONFIRM_STAGE) for series in confirmed.values()]
    saved = answer_config(with_deal(config, fairest), screen.bots, f"{config.name}-fairest", "The fairest deal found.")
    is_hollow = fairness(games).balance == "no_verdict"
    opening = (
        "The fairest deal found" if fresh[fairest].balance in _NOT_UNFAIR else "No fair deal was found. The nearest"
    )
    doubt = "" if between.p < ALPHA or len(fresh) == 1 else ", though nothing shows it to be better than any other"
    sections = [_boards_section(confirmed[fairest], fresh, roles, results), *effects_sections(effects, config.board)]
    return Report(
        question=f"How much does the deal decide in {config.name}?",
        answer=[
            *stalling_warning([config.name] * is_hollow),
            *_spread_sentences(config.name, between, run.manifest.tolerance),
            *_extremes(label(HEADLINE, screen.bots), [each.score for each in fresh.values()]),
            f"{opening} is {fairest}: {results[fairest]}. It is saved as {_FAIREST_FILE}{doubt}.",
            f"Screened {'all' if details['every_deal'] else 'a sample'} of the deals: {len(screened):,} of them, "
            f"in {counted(screen.games, 'game')}, with {bots_phrase(screen.bots)}.",
        ],
        featured=screen,
        brief=[
            Table(("Picked as", "Deal", f"{score}, on fresh games"), rows),
            strongest_effects(effects, config.board, label(HEADLINE, screen.bots)),
        ],
        sections=sections,
        tables={
            _LAYOUTS_FILE: pd.concat(scores)[["layout", "stage", HEADLINE, "low", "high", "n"]],
            _TILES_FILE: effects,
        },
        configs={_FAIREST_FILE: saved},
        checked=[confirmed[fairest]],
    )


def _boards_section(
    example: Series, fresh: Mapping[str, Fairness], roles: Mapping[str, str], results: Mapping[str, str]
) -> Section:
    deals = [Deal(layout, f"Picked as {roles[layout]}: {results[layout]}") for layout in fresh]
    points = [Point(layout, found.score, balance_words(found, example.bots)) for layout, found in fresh.items()]
    blocks: list[Block] = [
        f"Picked from many, then given {counted(example.games, 'fresh game')} each. First sits at the bottom.",
        Boards(example.config, deals),
        scores_plot(label(HEADLINE, example.bots, opening=True), points, fresh[example.name].tolerance),
        f'To save any deal: lbf new NAME --extends PATH/TO/{_FAIREST_FILE} --layout "DEAL"',
    ]
    return Section("The fairest and the least fair deals", blocks)


def _fairest(picked: Sequence[str], fresh: Mapping[str, Fairness]) -> str:
    """The first pick that its fresh games do not speak against, so that no figure is chosen for being lucky."""
    plausible = [layout for layout in picked if fresh[layout].balance in _NOT_UNFAIR]
    nearest = min(
        fresh, key=lambda each: (fresh[each].balance == "no_verdict", abs(fresh[each].score.value - FAIR_SCORE))
    )
    return plausible[0] if plausible else nearest


def _spread_sentences(name: str, found: Spread, tolerance: float) -> list[str]:
    if found.sd.n == 1:
        return [f"{name} has only one deal, so there is no spread between deals."]
    if math.isnan(found.sd.high):
        return [f"These are too few games to tell whether the deals of {name} differ."]
    typical, low, high = (f"{value * 100:.1f}" for value in (found.sd.value, found.sd.low, found.sd.high))
    detail = (
        f"With the luck of single games taken out, a typical deal's score is {typical} points ({low} to {high}) from "
        f"the average; that is the standard deviation. Of all that decides a game, "
        f"{with_interval(HEADLINE, found.share)} is the deal."
    )
    if not found.p < ALPHA:
        doubt = f", but are too few to rule out one of {high} points" * (found.sd.high > _LARGE_SPREAD)
        return [f"These games show no spread between the deals of {name}{doubt}.", detail]
    if found.sd.high <= tolerance:
        return [f"The deals of {name} differ, but by too little to matter.", detail]
    if found.sd.low <= tolerance:
        return [f"The deals of {name} differ; these games do not settle whether by enough to matter.", detail]
    return [f"The deal matters in {name}: it typically moves the score by about {float(typical):.0f} points.", detail]


def _extremes(score: str, found: Sequence[Estimate]) -> list[str]:
    low, high = (with_interval(HEADLINE, pick(found, key=lambda each: each.value)) for pick in (min, max))
    return [f"Among the deals that played fresh games, {score} runs from {low} to {high}."] * (len(found) > 1)
