"""The two pages: a run's report, and one game's replay."""

from collections.abc import Mapping
from typing import NamedTuple

from sim.bots.plugins import Plugin
from sim.config import Config
from sim.report.document import Block, Boards, Concern, Grid, Intervals, Report
from sim.report.formatting import bots_phrase
from sim.report.html.evidence import Evidence, gather
from sim.report.html.examples import Example, Replay, record
from sim.report.html.first_screen import first_screen
from sim.report.html.rendering import PageLimits, render
from sim.report.html.variant import Card, bot_characters, card
from sim.report.rulebook import boxed_game
from sim.runner.replay import Recording
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE, Series

_MOST_ACTIONS_ALONE = 24_000  # a page with a single game has room for one of 10,000 ordinary turns
_MOST_IN_FULL = 3  # with more variants, all but the featured one have only their typical game


class ShownSeries(NamedTuple):
    """The charts and games of one variant, or of one pairing of bots."""

    series: Series
    title: str
    evidence: Evidence
    replays: list[Replay]


def render_report(report: Report, run: Run, plugins: Mapping[str, Plugin], decimal_comma: bool = False) -> str:
    limits, featured = PageLimits(), report.featured
    shown = [series for place, series in enumerate(report.shown) if place < limits.variants or series is featured]
    are_pairings = len({series.bots for series in shown}) > 1 and report.baseline is None

    def showing(series: Series) -> ShownSeries:
        evidence = gather(run, series, plugins, sharing=len(shown))
        examples = evidence.examples[: None if series is featured or len(shown) <= _MOST_IN_FULL else 1]
        title = series.config.name if len(shown) == 1 else series.name
        return ShownSeries(series, title, evidence, [record(run, series, example, plugins) for example in examples])

    deals = [block.config for section in report.sections for block in section.blocks if isinstance(block, Boards)]
    concerns = [block for section in report.front for block in section.blocks if isinstance(block, Concern)]
    return render(
        "report.html",
        limits,
        title=report.question,
        configs=[*(series.config for series in shown), *deals],
        report=report,
        opening=first_screen(report, decimal_comma),
        watched={block: _watched(run, block, plugins) for block in concerns},
        manifest=run.manifest,
        played_by=lambda block: "" if are_pairings or report.has_people else _played_by(block, report, run),
        game_noun=lambda series: "fresh game" if series.stage == CONFIRM_STAGE else "game",
        are_pairings=are_pairings,
        characters=bot_characters(shown, run.manifest),
        cards=_cards(shown[:1] if are_pairings else shown),
        showings=[showing(series) for series in shown],
    )


def render_replay(title: str, config: Config, bots: tuple[str, str], recording: Recording) -> str:
    limits = PageLimits(actions=_MOST_ACTIONS_ALONE)
    return render("replay.html", limits, title=title, configs=[config], config=config, bots=bots, recording=recording)


def _watched(run: Run, concern: Concern, plugins: Mapping[str, Plugin]) -> Replay:
    is_stalled = run.games(concern.series)["reason"].iloc[concern.game] == "turn_limit"
    return record(run, concern.series, Example(concern.title, concern.game, concern.to_watch, is_stalled), plugins)


def _cards(shown: list[Series]) -> list[Card]:
    """A variant alone is told against the box; among several, each is told against the first."""
    first, *others = shown
    if not others:
        return [card(first.config.name, first.config, boxed_game())]
    return [card(first.name, first.config), *(card(series.name, series.config, first.config) for series in others)]


def _played_by(block: Block, report: Report, run: Run) -> str:
    """A study's figures are those of the featured bots, unless they have a row for each bot."""
    if not isinstance(block, Intervals | Grid) or (isinstance(block, Intervals) and block.about):
        return ""
    labels = [point.label for point in block.points] if isinstance(block, Intervals) else list(block.values.index)
    return "" if set(labels) <= run.manifest.bots.keys() else f"Played with {bots_phrase(report.featured.bots)}."
