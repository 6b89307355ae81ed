"""Reports and replays as single HTML files."""

from collections.abc import Mapping
from html import escape

from sim.bots.plugins import Plugin
from sim.config import Config
from sim.report.document import Report
from sim.runner.folder import Run
from sim.runner.replay import Recording


def render_report(report: Report, run: Run, plugins: Mapping[str, Plugin]) -> str:
    return f"<!doctype html><title>{escape(report.question)}</title><p>{escape(' '.join(report.answer))}"


def render_replay(title: str, config: Config, bots: tuple[str, str], recording: Recording) -> str:
    return f"<!doctype html><title>{escape(title)}</title><p>{escape(' '.join(recording.actions))}"
