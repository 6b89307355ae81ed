"""What does each setting do, and which variant is best?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sim.analysis.metrics import FAIR_SCORE, HEADLINE, METRICS
from sim.report.blocks import changes_plot
from sim.report.changes import changed_sentences, rules_phrase, side_effects_sentence
from sim.report.document import Block, Grid, Point, Report, Section, Step, Table
from sim.report.finalists import fresh_section, fresh_sentence
from sim.report.flaws import FLAW_WORDS, passed_over_sentences
from sim.report.formatting import bots_phrase, figure
from sim.report.grammar import counted, listed
from sim.report.next_steps import print_and_play
from sim.report.remarks import same_game_sentences, title
from sim.report.results import Results
from sim.report.variants import played_variant, screened_variant, setting_label, variants_table
from sim.report.verdicts import KEY_METRICS, goals_phrase, label, no_verdict_sentences, repeats
from sim.studies.findings.finalists import BEST_FILE
from sim.studies.findings.panel import Conclusion
from sim.studies.request.grid import SKIPPED_FILE
from sim.studies.sweep.study import SweepFindings

_MOST_TOKENS = 2
_LONGEST_TIE = 60  # characters; the table names more than these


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
        about = f"Plain means of the screening games, also for finalists. Luck can move a cell by {luck}."
        heading = f"{label(metric, found.present.bots, opening=True)}, by {each.down} and {each.across}"
        centre = FAIR_SCORE if metric == HEADLINE else None
        yield Grid(heading, metric, down, across, each.means, centre, each.noise, about)


def tell(found: SweepFindings) -> Report:
    present, goals, fresh = found.present, found.goals, list(found.fresh.values())
    best = found.finalists.best
    rival = next(each for each in found.finalists.order if each.name != present.name)
    averaged = (goal.metric for goal in goals if not METRICS[goal.metric].has_own_games)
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
        f"The best is saved as {BEST_FILE}, beside the report.",
    ]
    left_out = []
    if skipped := list(found.skipped.items()):
        sections.append(Section("Combinations that are no game", [Table(("Variant", "Why"), skipped)]))
        left_out = [f"Skipped {counted(len(skipped), 'combination')} that would be no game; {SKIPPED_FILE} says why."]
    return Report(
        question=f"Which variant of {title(found)} is best?",
        answer=[*_standing(found), *_token_sentences(found, metrics)],
        results=_results(found),
        cautions=[
            *passed_over_sentences(found.finalists.passed_over),
            *no_verdict_sentences({each.name: each.fairness for each in fresh}),
            *same_game_sentences(found.same, SKIPPED_FILE),
            *left_out,
        ],
        next_steps=_next_steps(found),
        notes=notes,
        grids=list(_grids(found)),
        featured=best.series,
        baseline=found.fresh[present.name].series,
        beside=[rival.series],
        sections=sections,
    )


def _standing(found: SweepFindings) -> list[str]:
    """Whether anything needs to change, and what; the best and its rivals; what the fresh games show."""
    finalists, name, goals = found.finalists, title(found), found.goals
    best, present = finalists.best, finalists.present
    if repeats(best.fairness):
        return [f"No verdict on the variants of {name}: the same few games repeat."]
    opening = []
    if present.status(*goals) == "met":
        opening = [f"The present game, {name}, already meets the goal."]
    elif best.status(*goals) == "failed" and all(each.status == "failed" for each in found.ranking):
        opening = ["No variant meets the goal."]
    elif not finalists.beats_present and best.status(*goals) != "met":
        shown = "that can be recommended " * bool(finalists.passed_over)
        opening = [f"No variant {shown}is measurably better than the present game, {name}."]
    if not finalists.beats_present:
        return [*opening, _rivals(found), fresh_sentence(best, goals)]
    change = "One of the best changes" if finalists.tied or found.contenders else "The best change"
    return [
        *opening,
        f"{change} tried: {rules_phrase(best.series, present.series)}.",
        fresh_sentence(best, goals),
        _rivals(found),
        side_effects_sentence(found.differences[best.name], best.series.bots, [goal.metric for goal in goals]),
    ]


def _rivals(found: SweepFindings) -> str:
    finalists = found.finalists
    best, present = finalists.best, finalists.present
    first, *others = (title(found) if each is present else each.name for each in (best, *finalists.tied))
    contenders = f" {counted(len(found.contenders), 'screened variant')} may be as good." * bool(found.contenders)
    if others:
        tied = listed([first, *others])
        if len(tied) > _LONGEST_TIE:
            tied = counted(1 + len(others), "variant") + ", the present game among them," * (
                not finalists.beats_present
            )
        return f"{tied} tie for first place.{contenders}"
    if contenders or finalists.passed_over:
        return f"{first} ranks first.{contenders}"
    within = sum(not each.miss for each in found.ranking if each.name != best.name)
    if within and not any(goal.direction for goal in found.goals):
        return f"{first} ranks first; {counted(within, 'other')} also came within the goal, but nearer its edge."
    return f"{first} ranks first; every other variant is measurably behind."


def _token_sentences(found: SweepFindings, metrics: Sequence[str]) -> list[str]:
    """For the first of these metrics that tokens clearly move: those that move it most, either way."""
    moving = [each for each in found.averages.tokens if each.verdict in ("higher", "lower")]
    if not (metric := next((name for name in metrics if any(each.metric == name for each in moving)), None)):
        return []
    clear = sorted((each for each in moving if each.metric == metric), key=lambda each: -abs(each.estimate.value))
    unit = " points" if METRICS[metric].is_rate else f" {METRICS[metric].unit}".rstrip()
    told = [f"{figure(metric, each.estimate.value, True)}{unit} with {each.subject}" for each in clear[:_MOST_TOKENS]]
    return [f"On average, {label(metric, found.present.bots)} moves by {listed(told)}."]


def _next_steps(found: SweepFindings) -> list[Step]:
    finalists = found.finalists
    if finalists.beats_present:
        return [print_and_play(found, BEST_FILE)]
    if (status := finalists.present.status(*found.goals)) == "met":
        return [Step("Keep the game as it is, or add a --goal, such as comeback_rate=more.")]
    return [Step("Vary other settings" + (", or repeat with more --games." if status == "undecided" else "."))]


def _results(found: SweepFindings) -> Results:
    """The finalists and the present game by their fresh games, and then the rest by those that screened them."""
    goals, present, finalists = found.goals, found.present, found.finalists
    played = {series.name: series for series in found.run.manifest.stage(present.stage)}
    standings = {
        finalists.best.name: "tied for best" if finalists.tied else "best",
        **{each.name: "tied for best" for each in finalists.tied},
        **{name: FLAW_WORDS[flaw] for name, flaw in finalists.passed_over.items()},
        **dict.fromkeys(found.contenders, "may be as good"),
    }
    rows = [
        *(played_variant(each, present, found.differences.get(each.name), goals) for each in finalists.order),
        *(
            screened_variant(found.run, played[each.name], present, goals)
            for each in found.ranking
            if each.name not in found.fresh
        ),
    ]
    rows = [replace(row, standing=standings.get(row.name, "")) for row in rows]
    return variants_table(rows, present.name, goals, found.run.manifest.tolerance)
