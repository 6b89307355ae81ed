"""What each token does to the game, in a designer's words."""

from collections.abc import Iterator, Sequence

from sim.analysis.metrics import HEADLINE, METRICS
from sim.analysis.mixes.swaps import Swap, one_for_each_kind
from sim.report.blocks import cell, changes_plot
from sim.report.document import Block, Point, Row, Section, Table
from sim.report.formatting import figure
from sim.report.grammar import capital, listed, with_article
from sim.report.verdicts import label, side_names
from sim.studies.mixes.study import SWAPS_FILE, MixesFindings

_MOST_KINDS_TOLD, _MOST_CHANGES_TOLD = 3, 2


def token_sentences(found: MixesFindings) -> Iterator[str]:
    """For the answer: the token that most favours a seat, and the largest of the other effects."""
    leading, bots = _leading(found), found.finals.present.series.bots
    seated = max(
        (swap for swap in leading if HEADLINE in swap.clear), key=lambda swap: swap.size(HEADLINE), default=None
    )
    if seated:
        change = seated.changes[HEADLINE].value
        side = side_names(bots)["first" if change > 0 else "second"]
        yield f"The {seated.more} token favours {side}: {abs(change) * 100:.1f} points for one more{_instead(seated)}."
    told = [(swap, [name for name in swap.clear if swap is not seated or name != HEADLINE]) for swap in leading]
    told = [(swap, metrics) for swap, metrics in told if metrics][:_MOST_KINDS_TOLD]
    clauses = []
    for place, (swap, metrics) in enumerate(told):
        is_as_before = place and swap.fewer == told[place - 1][0].fewer
        subject = f"one more {swap.more}" if is_as_before else _subject(swap)
        clauses.append(f"{subject}: {_amounts(swap, metrics[:_MOST_CHANGES_TOLD], bots)}")
    if clauses:
        yield f"By the model, {'; '.join(clauses)}."
    elif leading and not seated:
        yield "No single token measurably changes the game."


def token_section(found: MixesFindings) -> Iterator[Section]:
    if not (leading := _leading(found)):
        return
    bots, tolerance = found.finals.present.series.bots, found.run.manifest.tolerance
    blocks: list[Block] = [
        "These are modelled, and hold for piles like the present one. Far from it a token may do otherwise, as the "
        "mixer shows. One fewer does the opposite.",
        *(f"{capital(_subject(swap))}: {_amounts(swap, swap.clear, bots) or 'no clear change'}." for swap in leading),
    ]
    for metric in found.metrics:
        points = [Point(_subject(swap), swap.changes[metric]) for swap in leading]
        blocks.append(changes_plot(metric, bots, points, tolerance))
    rows: list[Row] = [
        (swap.more, swap.fewer or "nothing", *(cell(name, swap.changes[name], True) for name in found.metrics))
        for swap in sorted(found.swaps, key=lambda swap: found.piles.kinds.index(swap.more))
    ]
    columns = ("One more", "In place of", *(label(name, bots, opening=True) for name in found.metrics))
    yield Section("What each token does", [*blocks, f"Every swap, as in {SWAPS_FILE}:", Table(columns, rows, True)])


def amount(metric: str, change: float, bots: tuple[str, str] | None = None) -> str:
    """`+1.2 turns`, `-4.0 points of wipeouts`"""
    known, text = METRICS[metric], figure(metric, change, is_change=True)
    if metric == "turns":
        return f"{text} turns"
    noun = "wipeouts" if metric == "wipeout_rate" else label(metric, bots)
    return f"{text} points of {noun}" if known.is_rate else f"{text} in {noun}"


def _leading(found: MixesFindings) -> list[Swap]:
    return one_for_each_kind(found.swaps, found.piles.held(found.piles.all[found.piles.nearest]))


def _amounts(swap: Swap, metrics: Sequence[str], bots: tuple[str, str]) -> str:
    return listed(amount(name, swap.changes[name].value, bots) for name in metrics) if metrics else ""


def _subject(swap: Swap) -> str:
    return f"one more {swap.more}{_instead(swap)}"


def _instead(swap: Swap) -> str:
    return "" if swap.fewer is None else f" in place of {with_article(swap.fewer)}"
