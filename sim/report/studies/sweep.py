"""What does each setting do, and which variant is best?"""

from collections.abc import Iterator, Sequence

from sim.analysis.metrics import DEAL_SPREAD, FAIR_SCORE, HEADLINE, METRICS
from sim.report.blocks import cell, changes_plot
from sim.report.changes import changed_sentences, rules_phrase
from sim.report.club import course_of_games
from sim.report.document import Block, Cell, Grid, Point, Report, Section, Table
from sim.report.finalists import STATUS_WORDS, fresh_section, fresh_sentence, fresh_table
from sim.report.formatting import bots_phrase, figure
from sim.report.grammar import counted, listed
from sim.report.remarks import same_game_sentences, title
from sim.report.verdicts import KEY_METRICS, balance_words, goals_phrase, label, no_verdict_sentences, repeats
from sim.studies.findings.panel import Conclusion
from sim.studies.request.grid import SKIPPED_FILE
from sim.studies.sweep.study import Ranked, SweepFindings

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


_RANKING_CAUTION = (
    "These figures picked the best, so they flatter the top of the list: for those variants, trust the fresh games "
    "above. Among variants that are within the goals, the one furthest from their edges comes first. A variant that is "
    "tied cannot be told from the best."
)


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
        Section("Ranking", [_RANKING_CAUTION, _ranking_table(found)]),
    ]
    brief = [fresh_table(fresh, best, goals), "\n".join(changes), *averages_brief(found, metrics)]
    if skipped := list(found.skipped.items()):
        sections.append(Section("Combinations that are no game", [Table(("Variant", "Why"), skipped)]))
        brief.append(f"Skipped {counted(len(skipped), 'combination')} that would be no game; {SKIPPED_FILE} says why.")
    return Report(
        question=f"Which variant of {title(found)} is best?",
        answer=[
            *_standing(found),
            f"{counted(len(found.ranking), 'variant')} played {counted(present.games, 'game')} each, with "
            f"{bots_phrase(present.bots)}. The goal: {goals_phrase(goals, present.bots)}.",
            *same_game_sentences(found.same, SKIPPED_FILE),
            *no_verdict_sentences({each.name: each.fairness for each in found.ranking}),
        ],
        featured=best.series,
        baseline=found.fresh[present.name].series,
        beside=[rival.series],
        brief=[*brief, *course_of_games(found.run, [found.fresh[present.name].series, best.series])],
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


def _ranking_table(found: SweepFindings) -> Table:
    metrics, bots = list(found.ranking[0].estimates), found.present.bots

    def status(each: Ranked) -> str:
        cannot_meet = repeats(each.fairness) or (HEADLINE in metrics and each.fairness.balance == "no_verdict")
        return balance_words(each.fairness, bots) if cannot_meet else STATUS_WORDS[each.status]

    rows = [
        (
            Cell(str(place), place),
            each.name,
            *(cell(metric, each.estimates[metric]) for metric in metrics),
            status(each),
            "best" if place == 1 else "tied" if each.is_tied else "behind",
        )
        for place, each in enumerate(found.ranking, 1)
    ]
    columns = ("Rank", "Variant", *(label(name, bots, opening=True) for name in metrics), "Goals", "Against the best")
    ours = [each.name for each in found.ranking].index(found.present.name)
    return Table(columns, rows, sortable=True, marked=[ours], metrics=metrics)
