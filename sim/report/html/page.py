"""The two pages: a run's report, and one game's replay."""

from collections.abc import Mapping

from sim.bots.plugins import Plugin
from sim.config import Config
from sim.report.document import Block, Grid, Intervals, Report
from sim.report.html.evidence import gather
from sim.report.html.examples import record
from sim.report.html.rendering import render
from sim.report.html.room import Room
from sim.report.html.variant import describe
from sim.report.words import bots_phrase
from sim.runner.replay import Recording
from sim.runner.store.folder import Run

_MOST_ACTIONS_ALONE = 24_000  # a page with a single game has room for one of 10,000 ordinary turns


def render_report(report: Report, run: Run, plugins: Mapping[str, Plugin]) -> str:
    featured = report.featured
    evidence = gather(run, featured)
    return render(
        "report.html",
        Room(),
        title=report.question,
        report=report,
        manifest=run.manifest,
        played_by=lambda block: _played_by(block, report, run),
        variant=describe(featured, run.manifest),
        evidence=evidence,
        replays=[record(run, featured, example, plugins) for example in evidence.examples],
    )


def render_replay(title: str, config: Config, bots: tuple[str, str], recording: Recording) -> str:
    room = Room(actions=_MOST_ACTIONS_ALONE)
    return render("replay.html", room, title=title, config=config, bots=bots, recording=recording)


def _played_by(block: Block, report: Report, run: Run) -> str:
    """A study's figures are those of the featured bots, unless they have a row for each bot."""
    if not isinstance(block, Intervals | Grid):
        return ""
    labels = [point.label for point in block.points] if isinstance(block, Intervals) else list(block.values.index)
    return "" if set(labels) <= run.manifest.bots.keys() else f"Played with {bots_phrase(report.featured.bots)}."
