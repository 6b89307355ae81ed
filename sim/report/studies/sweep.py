"""What does each setting do, and which variant is best?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sim.analysis.metrics import DEAL_SPREAD, FAIR_SCORE, HEADLINE, METRICS
from sim.report.blocks import changes_plot
from sim.report.changes import changed_sentences, rules_phrase
from sim.report.document import Block, Grid, Point, Report, Section, Table
from sim.report.finalists import fresh_section, fresh_sentence
from sim.report.formatting import bots_phrase, figure
from sim.report.grammar import counted
from sim.report.remarks import same_game_sentences, title
from sim.report.results import Results
from sim.report.variants import played_variant, screened_variant, setting_label, variants_table
from sim.report.verdicts import KEY_METRICS, goals_phrase, label, no_verdict_sentences, repeats
from sim.studies.findings.panel import Conclusion
from sim.studies.request.grid import SKIPPED_FILE
from sim.studies.sweep.study import SweepFindings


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
        grids = list(_grids(found))
        yield Section("Two settings together", [grids[0].about, *grids])


def _grids(found: SweepFindings) -> Iterator[Grid]:
    for each in found.crossings:
        metric, down, across = each.metric, setting_label(each.down), setting_label(each.across)
        luck = figure(metric, each.noise, is_change=True).lstrip("+") + " points" * METRICS[metric].is_rate
        about = f"Plain means of the screening games. Luck alone can move a cell by {luck}, so look for patterns."
        heading = f"{label(metric, found.present.bots, opening=True)}, by {each.down} and {each.across}"
        centre = FAIR_SCORE if metric == HEADLINE else None
        yield Grid(heading, metric, down, across, each.means, centre, each.noise, about)


def tell(found: SweepFindings) -> Report:
    present, goals, fresh = found.present, found.goals, list(found.fresh.values())
    best = found.fresh[found.ranking[0].name]
    rival = next(found.fresh[each.name] for each in found.ranking if each.name != present.name)
    averaged = (goal.metric for goal in goals if goal.metric != DEAL_SPREAD)
    metrics = list(dict.fromkeys([*averaged, *KEY_METRICS]))
    changes = [
        f"{rival.name} changes: {rules_phrase(rival.series, present)}.",
        *changed_sentences("What that does, on fresh games", found.differences[rival.name], present.bots),
    ]
    confirmation = fresh_section("The best, on fresh games", fresh, best, goals)
    sections = [
        Section(confirmation.title, [*confirmation.blocks, *changes]),
        *averages_sections(found, metrics),
    ]
    notes = [
        f"{counted(len(found.ranking), 'variant')} played {counted(present.games, 'game')} each, with "
        f"{bots_phrase(present.bots)}. The goal: {goals_phrase(goals, present.bots)}.",
        *same_game_sentences(found.same, SKIPPED_FILE),
    ]
    if skipped := list(found.skipped.items()):
        sections.append(Section("Combinations that are no game", [Table(("Variant", "Why"), skipped)]))
        notes.append(f"Skipped {counted(len(skipped), 'combination')} that would be no game; {SKIPPED_FILE} says why.")
    return Report(
        question=f"Which variant of {title(found)} is best?",
        answer=_standing(found),
        results=_results(found),
        cautions=no_verdict_sentences({each.name: each.fairness for each in fresh}),
        notes=notes,
        grids=list(_grids(found)),
        featured=best.series,
        baseline=found.fresh[present.name].series,
        beside=[rival.series],
        sections=sections,
    )


def _standing(found: SweepFindings) -> list[str]:
    """Whether anything needs to change; the best and its rivals; where the present game stands; the fresh games."""
    (best, *others), present, goals = found.ranking, title(found), found.goals
    place, ours = next(each for each in enumerate(found.ranking, 1) if each[1].name == found.present.name)
    status = {name: each.status(*goals) for name, each in found.fresh.items()}
    if repeats(best.fairness):
        return [f"No verdict on the variants of {present}: the same few games repeat."]
    if tied := sum(each.is_tied for each in others):
        rivals = f"{counted(tied, 'other')} cannot be told from it"
    elif within := sum(each.miss == 0 for each in others):
        rivals = f"{counted(within, 'other')} also came within the goal, but nearer its edge"
    else:
        rivals = "every other variant is measurably behind"
    sentences = [f"{present if best is ours else best.name} ranks first; {rivals}."]
    if best is not ours:
        gap = "tied with the best" if ours.is_tied else "measurably behind" if ours.miss else "nearer the goal's edge"
        sentences.append(f"The present game, {present}, ranks {place} of {len(found.ranking)}, {gap}.")
    sentences.append(fresh_sentence(found.fresh[best.name], goals))
    if status[ours.name] == "met":
        sentences.insert(0, f"The present game, {present}, already meets the goal.")
    elif status[best.name] == "failed" and all(each.status == "failed" for each in found.ranking):
        sentences.insert(0, "No variant meets the goal.")
    elif meeting := [name for name in status if status[name] == "met" and name != best.name]:
        sentences.append(fresh_sentence(found.fresh[meeting[0]], goals))
    elif ours.is_tied and status[best.name] != "met":
        sentences.insert(0, f"No variant is measurably better than the present game, {present}.")
    return sentences


def _results(found: SweepFindings) -> Results:
    """The finalists and the present game by their fresh games, and then the rest by those that ranked them."""
    goals, present = found.goals, found.present
    played = {series.name: series for series in found.run.manifest.stage(present.stage)}
    rows = []
    for rank, each in enumerate(found.ranking, 1):
        if each.name in found.fresh:
            row = played_variant(found.fresh[each.name], present, found.differences.get(each.name), goals)
        else:
            row = screened_variant(found.run, played[each.name], present, goals)
        rows.append(replace(row, rank=rank, standing="best" if rank == 1 else "tied" if each.is_tied else ""))
    rows.sort(key=lambda row: row.name not in found.fresh)
    return variants_table(rows, present.name, goals, found.run.manifest.tolerance)
