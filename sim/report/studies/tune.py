"""What is the smallest change that meets my goals?"""

from sim.report.blocks import cell, comparison_table
from sim.report.changes import by_importance, changed_sentences, rules_phrase
from sim.report.club import course_of_games
from sim.report.document import Cell, Report, Row, Section, Table
from sim.report.finalists import answer_config, fresh_section, fresh_sentence, fresh_table
from sim.report.formatting import bots_phrase, figure
from sim.report.grammar import counted, listed
from sim.report.remarks import same_game_sentences, title
from sim.report.verdicts import goal_phrase, goals_phrase, label, no_verdict_sentences, repeats
from sim.studies.findings.measured import Measured
from sim.studies.request.grid import SKIPPED_FILE
from sim.studies.tune.study import TuneFindings

_MOST_TRADES = 3
_SCREEN_CAUTION = (
    "A variant was dropped as soon as it looked hopeless or needless, so these figures only steered the search. "
    "Trust the fresh games above."
)


def tell(found: TuneFindings) -> Report:
    present, best, goals, bots = found.present, found.best, found.goals, found.present.series.bots
    fresh = list(dict.fromkeys([present, best, *found.runners_up]))
    trades = [_trade(found, each) for each in found.runners_up]
    side_effects = _side_effects(found)
    sections = [fresh_section("On fresh games", fresh, best, goals)]
    if found.side_effects:
        table = comparison_table(present.name, best.name, found.side_effects, bots)
        sections.append(Section(f"All that {best.name} changes", [*side_effects, table]))
    if trades:
        sections.append(Section("What the runners-up trade away", trades))
    description = f"{'Meets' if found.succeeded else 'Comes nearest to'} the goals: {goals_phrase(goals, bots)}."
    saved_name = f"{present.name}-{found.file.removesuffix('.yaml')}"
    return Report(
        question=f"What is the smallest change to {title(found)} that meets the goals?",
        answer=[
            *_answer(found),
            *side_effects,
            *no_verdict_sentences({each.name: each.fairness for each in (present, best)}),
            f"The {'answer' if found.succeeded else 'nearest'} is saved as {found.file}, beside the report.",
            f"Tried {len(found.screened):,} of {counted(found.possible, 'variant')} "
            f"in {counted(found.spent, 'game')}, with {bots_phrase(bots)}.",
            *same_game_sentences(found.same, SKIPPED_FILE),
        ],
        featured=best.series,
        baseline=None if best is present else present.series,
        brief=[
            fresh_table(fresh, best, goals),
            *(["\n".join(trades)] if trades else []),
            *course_of_games(found.run, [present.series, best.series]),
        ],
        sections=[*sections, Section("Everything that was tried", [_SCREEN_CAUTION, _screen_table(found)])],
        configs={found.file: answer_config(best.series.config, bots, saved_name, description)},
    )


def _answer(found: TuneFindings) -> list[str]:
    present, best, goals, name = found.present, found.best, found.goals, title(found)
    change, evidence = rules_phrase(best.series, present.series), fresh_sentence(best, goals)
    bots = first, second = present.series.bots
    wanted = f"the goals for {first} against {second}" if first != second else "the goals"
    if found.succeeded and best is present:
        return [f"{name} already meets {wanted}; nothing needs to change.", evidence]
    if found.succeeded:
        can_tell = not any(goal.obstacle(present.estimates[goal.metric]) for goal in goals)
        doubt = f" So it may meet them as it is{'; a larger --budget would tell' * can_tell}."
        doubt *= present.status(*goals) == "undecided"
        headline = f"The smallest change found that meets {wanted}: {change}."
        return [headline, evidence, fresh_sentence(present, goals) + doubt]
    if repeats(best.fairness):
        return [f"No verdict on the variants of {name}: the same few games repeat."]
    nearest = f"The nearest is {name} as it is." if best is present else f"The nearest variant: {change}."
    if failing := [goal_phrase(goal, bots) for goal in goals if best.status(goal) == "failed"]:
        advice = f"It fails on {listed(failing)}. Let more settings move, or widen the goals."
        return [f"No variant that was tried meets {wanted}.", f"{nearest} {advice}", evidence]
    advice = "It may meet them: try a larger --budget (and --games, if you gave it), or wider goals."
    if any(goal.obstacle(best.estimates[goal.metric]) for goal in goals):
        advice = "It may meet them, but only wider goals could show that: a larger --budget would not."
    return [f"No variant was shown to meet {wanted}.", f"{nearest} {advice}", evidence]


def _side_effects(found: TuneFindings) -> list[str]:
    if not found.side_effects or repeats(found.best.fairness):
        return []
    heading, asked = f"Side effects of {found.best.name}", [goal.metric for goal in found.goals]
    return changed_sentences(heading, found.side_effects, found.present.series.bots, besides=asked) or [
        f"{heading}: none that these games can show."
    ]


def _trade(found: TuneFindings, rival: Measured) -> str:
    """The goals that a runner-up misses, whether it changes more, and how else it differs from the best."""
    bots, size, best_size = rival.series.bots, found.sizes[rival.name], found.sizes[found.best.name]
    costs = [
        f"{'misses' if status == 'failed' else 'is not shown to meet'} {goal_phrase(goal, bots)}"
        for goal in found.goals
        if (status := rival.status(goal)) != "met"
    ]
    if size > best_size:
        costs.append("changes more settings" if size[0] > best_size[0] else "is a larger change")
    largest = [each.metric for each in by_importance(found.trades[rival.name].values()) if each.is_change]
    differences = [
        f"{label(metric, bots)} {figure(metric, rival.estimates[metric].value)} "
        f"instead of {figure(metric, found.best.estimates[metric].value)}"
        for metric in largest[:_MOST_TRADES]
    ]
    besides = f" Against {found.best.name}: {'; '.join(differences)}." if differences else ""
    return f"{rival.name} {listed(costs) if costs else 'meets the goals too'}.{besides}"


def _screen_table(found: TuneFindings) -> Table:
    metrics, bots = list(dict.fromkeys(goal.metric for goal in found.goals)), found.present.series.bots
    tried = sorted(found.screened, key=lambda each: (-each.series.games, found.sizes[each.name]))
    rows: list[Row] = []
    for each in tried:
        counts = (Cell(f"{count:,}", count) for count in (found.sizes[each.name][0], each.series.games))
        rows.append((each.name, *counts, *(cell(metric, each.estimates[metric]) for metric in metrics)))
    columns = ("Variant", "Settings changed", "Games", *(label(metric, bots, opening=True) for metric in metrics))
    marked = [row for row, each in enumerate(tried) if each.name == found.best.name]
    return Table(columns, rows, sortable=True, marked=marked, metrics=metrics)
