"""What does each variant change?"""

from sim.analysis.metrics import DEAL_SPREAD, HEADLINE
from sim.report.blocks import comparison_table, differences_plots, scores_plot
from sim.report.changes import balance_headline, balance_move, comparison_sentences, pace_sentences, rules_phrase
from sim.report.document import Point, Report, Section, Step
from sim.report.formatting import bots_phrase, figure, with_interval
from sim.report.grammar import counted
from sim.report.pairs import marked_rows, with_pairs
from sim.report.remarks import same_game_sentences, title
from sim.report.variants import played_variant, variants_table
from sim.report.verdicts import FEWEST_TO_FORECAST, KEY_METRICS, balance_words, label, no_verdict_sentences, repeats
from sim.studies.compare.study import CompareFindings
from sim.studies.compare.witness import WITNESS_FILE
from sim.studies.findings.groups import Differences
from sim.studies.findings.measured import Measured, measure
from sim.studies.findings.same_games import SameGames

_WITNESS_NOTE = f"A careless club played each variant too, as casual players might: see {WITNESS_FILE}."


def tell(found: CompareFindings) -> Report:
    baseline, variants, differences, name = found.baseline, found.variants, found.differences, title(found)
    bots, tolerance = baseline.series.bots, found.run.manifest.tolerance
    moves = {
        each.name: balance_move(baseline.fairness, each.fairness, differences[each.name][HEADLINE].verdict, bots)
        for each in variants
    }
    told = {each.name: _sentences(each, baseline, differences[each.name], found.same) for each in variants}
    plotted = [*KEY_METRICS, *({DEAL_SPREAD} & differences[variants[0].name].keys())]
    points = [
        Point(each.name, each.fairness.score, balance_words(each.fairness, bots)) for each in (baseline, *variants)
    ]
    rows = [
        played_variant(measure(found.run, each.series), baseline.series, differences.get(each.name))
        for each in (baseline, *variants)
    ]
    rows = marked_rows(rows, found.pairs) if found.pairs else rows
    report = Report(
        question=f"What changes against {name}?",
        answer=[balance_headline(name, moves), *pace_sentences(differences), *_disagreements(found)],
        results=variants_table(rows, baseline.name, (), tolerance, plotted[len(KEY_METRICS) :]),
        cautions=[
            *same_game_sentences(found.same),
            *no_verdict_sentences({each.name: each.fairness for each in (baseline, *variants)}),
        ],
        next_steps=_next_steps(found),
        notes=[
            f"Each variant played {counted(baseline.series.games, 'game')}, with {bots_phrase(bots)}.",
            *[_WITNESS_NOTE] * bool(found.witness),
        ],
        featured=variants[0].series,
        baseline=baseline.series,
        beside=[each.series for each in variants],
        sections=[
            Section(f"Differences from {baseline.name}", differences_plots(differences, plotted, bots, tolerance)),
            Section("Is each one fair?", [scores_plot(label(HEADLINE, bots, opening=True), points, tolerance)]),
            *(
                Section(
                    f"{variant} against {baseline.name}",
                    [*sentences, comparison_table(baseline.name, variant, differences[variant], bots)],
                )
                for variant, sentences in told.items()
            ),
        ],
    )
    return with_pairs(report, found.pairs, name, tolerance) if found.pairs else report


def _disagreements(found: CompareFindings) -> list[str]:
    """The first serves as the example."""
    if not found.witness or not found.witness.disagreements:
        return []
    (variant, metric, *changes), *more = found.witness.disagreements
    ours, careless = (figure(metric, each.value, is_change=True) for each in changes)
    return [
        f"Careless players disagree: in {variant}, {label(metric)} changes by {careless} for them, not by {ours}."
        + f" {WITNESS_FILE} has {len(more)} more such." * bool(more)
    ]


def _next_steps(found: CompareFindings) -> list[Step]:
    scores = [ours[HEADLINE] for ours in found.differences.values()]
    needed = [each.games_needed for each in scores if each.games_needed and each.change.n >= FEWEST_TO_FORECAST]
    if needed:
        return [Step(f"To settle the balance, repeat with --games {max(needed)}.")]
    if any(each.verdict == "undecided" and each.change.n < FEWEST_TO_FORECAST for each in scores):
        return [Step("Repeat with more --games: these are too few games to say how many would settle it.")]
    return [Step("Print the variant that you like with lbf print, and try it at the table.")]


def _sentences(variant: Measured, baseline: Measured, differences: Differences, same: SameGames) -> list[str]:
    bots, score = baseline.series.bots, differences[HEADLINE]
    twin = same.variants.get(variant.name)
    if twin and twin.first == baseline.name:
        return [f"{variant.name} is the same game as {baseline.name}, so there is no difference to find."]
    if twin and same.played_once:
        return [f"{variant.name} is the same game as {twin.first}, and has its figures."]
    rules = f"{variant.name} changes: {rules_phrase(variant.series, baseline.series)}."
    if repeats(variant.fairness) or repeats(baseline.fairness):
        return [rules, "The same few games repeat, so nothing can be said about what that does."]
    return [
        rules,
        f"{label(HEADLINE, bots, opening=True)} goes from {figure(HEADLINE, score.before)} "
        f"({balance_words(baseline.fairness, bots)}) to {figure(HEADLINE, score.after)} "
        f"({balance_words(variant.fairness, bots)}), a change of {with_interval(HEADLINE, score.change, True)}.",
        *comparison_sentences(differences, bots),
    ]
