"""Reports and replays as single HTML files."""

from sim.report.html.page import render_replay, render_report

__all__ = ["render_replay", "render_report"]
