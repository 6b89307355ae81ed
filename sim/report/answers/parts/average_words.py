"""A sweep's average effects, in tables and pictures. The files have every metric; these keep to a few."""

from collections.abc import Iterator, Sequence

from sim.analysis.metrics import FAIR_SCORE, HEADLINE, METRICS
from sim.report.blocks import changes_plot
from sim.report.document import Block, Grid, Point, Section, Table
from sim.report.verdicts import label
from sim.report.words import figure, listed
from sim.studies.shared.judging.conclusions import Conclusion
from sim.studies.sweep.findings import SweepFindings

_MOST_IN_TERMINAL = 12


def averages_brief(found: SweepFindings, metrics: Sequence[str]) -> list[str | Table]:
    averages, by_subject = found.averages, dict[str, dict[str, str]]()
    for each in averages.conclusions:
        change = figure(each.metric, each.estimate.value, is_change=True)
        by_subject.setdefault(each.subject, {})[each.metric] = f"{change} {each.verdict}"
    if not by_subject:
        return []
    rows = [(subject, *(cells[metric] for metric in metrics)) for subject, cells in by_subject.items()]
    columns = ("Average effect", *(label(metric, found.present.bots, opening=True) for metric in metrics))
    notes = ["Rates change in percentage points."]
    if averages.settings:
        notes.append(f"Effects are against {listed(each.reference for each in averages.settings.values())}.")
    if averages.tokens:
        notes.append("A token comes in place of another; one fewer does the opposite.")
    if len(rows) > _MOST_IN_TERMINAL:
        notes.append(f"The report has {len(rows) - _MOST_IN_TERMINAL} more.")
    return [Table(columns, rows[:_MOST_IN_TERMINAL]), " ".join(notes)]


def averages_sections(found: SweepFindings, metrics: Sequence[str]) -> Iterator[Section]:
    def plots(effects: Sequence[Conclusion]) -> Iterator[Block]:
        for metric in metrics:
            points = [Point(each.subject, each.estimate, each.verdict) for each in effects if each.metric == metric]
            yield changes_plot(metric, found.present.bots, points, found.run.manifest.tolerance)

    for key, (reference, levels) in found.averages.settings.items():
        told = f"The change from {reference}, averaged over the other settings of the sweep."
        yield Section(f"What {key} does", [told, *plots(levels)])
    if found.averages.tokens:
        told = (
            "The change when one token of this kind takes the place of one of another, averaged over all such "
            "pairs of mixes. One fewer does the same the other way."
        )
        yield Section("What one more of each token does", [told, *plots(found.averages.tokens)])
    if found.crossings:
        yield _crossings_section(found)


def _crossings_section(found: SweepFindings) -> Section:
    metric, noise = found.crossings[0].metric, found.crossings[0].noise
    luck = figure(metric, noise, is_change=True).lstrip("+") + " points" * METRICS[metric].is_rate
    told = (
        f"Each cell is the plain mean of the variants in it. Luck alone moves a variant's figure by as much as {luck}, "
        "and one in twenty by more, so look for patterns, not at single cells."
    )
    name, centre = label(metric, found.present.bots, opening=True), FAIR_SCORE if metric == HEADLINE else None
    grids = [
        Grid(f"{name} by {each.down} and {each.across}", metric, each.down, each.across, each.means, centre, noise)
        for each in found.crossings
    ]
    return Section("Two settings together", [told, *grids])
