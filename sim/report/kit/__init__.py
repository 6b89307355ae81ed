"""A print-and-play kit: one HTML file whose pages print to scale on A4 and on Letter."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.config import Config, number
from sim.config.limits import SPACE_MM, SPACE_MM_RANGE
from sim.report.grammar import counted
from sim.report.html.rendering import PageLimits, render, stylesheet
from sim.report.html.variant import plainest_deal
from sim.report.kit import cutouts, paper
from sim.report.kit.components import Components, components, lacking
from sim.report.kit.rules_sheet import POINTERS, paragraphs
from sim.report.rulebook import boxed_game


class Kit(NamedTuple):
    html: str
    pages: int
    contents: Sequence[str]  # a phrase for each part, with its number and size


def make_kit(config: Config, changes_only: bool = False, space_mm: float = SPACE_MM) -> Kit:
    """Rules that differ from the box's are marked. With `changes_only`, it holds just what the box lacks."""
    space = number(space_mm, "--space", *SPACE_MM_RANGE)
    parts = lacking(config, boxed_game()) if changes_only else components(config)
    groups = cutouts.groups(config, parts, space)
    cut_pages = paper.stacked(strip for group in groups for strip in group.strips())
    # The description is left out: it is free text, which an inherited or a changed setting makes untrue.
    rules = paragraphs(config, changes_only, _box_notes(parts) if changes_only else [])
    columns = paper.stacked(rules)
    rule_pages = [columns[batch] for batch in paper.batches(columns, 2)]
    pages = len(rule_pages) + len(cut_pages) + (not changes_only)
    contents = [
        f"{'the changed' if changes_only else 'the'} rules, on {counted(len(rule_pages), 'page')}",
        *(group.summary for group in groups),
        *["a sheet for recording games"] * (not changes_only),
    ]
    html = render(
        "kit.html",
        PageLimits(),
        style=stylesheet("kit.css"),
        config=config,
        layout=plainest_deal(config),
        changes_only=changes_only,
        has_changes=any(rule.is_changed for rule in rules),
        contents=contents,
        pages=pages,
        rule_pages=rule_pages,
        cut_pages=cut_pages,
    )
    return Kit(html, pages, contents)


def _box_notes(parts: Components) -> list[str]:
    notes = ["Play by the rules of the boxed game, with any changes that follow.", *parts.stand_ins]
    if not any(
        (parts.tiles, parts.tokens, parts.fish, parts.markers, parts.tracks, parts.badges, parts.cards, parts.has_die)
    ):
        notes.append("The box has all the pieces.")
    if parts.tokens:
        notes.append("Printed tokens can be told from the box's when face down, so hide the pile and draw blind.")
    return notes + [POINTERS] * bool(parts.tracks)
