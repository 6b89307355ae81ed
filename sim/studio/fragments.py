"""Pieces of HTML for the page, drawn by the reports' own templates."""

from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader

from sim.report.html.rendering import templates
from sim.report.html.variant import plainest_deal


def fragment(macro: str, *arguments: Any) -> str:
    """One macro of templates/fragments.html. Whatever a user typed is escaped in it."""
    return str(getattr(_environment().get_template("fragments.html").module, macro)(*arguments))


@cache
def _environment() -> Environment:
    reports = templates()
    assert reports.loader
    ours = reports.overlay(loader=ChoiceLoader([PackageLoader("sim.studio"), reports.loader]))
    ours.globals = {**reports.globals, "plainest_deal": plainest_deal}
    return ours
