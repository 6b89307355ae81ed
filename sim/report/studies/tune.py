"""What is the smallest change that meets my goals?"""

from collections.abc import Sequence
from dataclasses import replace

from sim.report.blocks import comparison_table
from sim.report.changes import by_importance, changed_sentences, rules_phrase, side_effects_sentence
from sim.report.document import Report, Section
from sim.report.finalists import fresh_section, fresh_sentence
from sim.report.flaws import FLAW_WORDS, passed_over_sentences
from sim.report.formatting import bots_phrase, figure
from sim.report.grammar import counted, listed
from sim.report.next_steps import print_and_play
from sim.report.remarks import same_game_sentences, title
from sim.report.results import Results
from sim.report.variants import played_variant, screened_variant, variants_table
from sim.report.verdicts import goal_phrase, label, no_verdict_sentences, repeats
from sim.studies.findings.measured import Measured
from sim.studies.request.grid import SKIPPED_FILE
from sim.studies.tune.study import TuneFindings

_MOST_TRADES = 3


def tell(found: TuneFindings) -> Report:
    present, best, goals, bots = found.present, found.best, found.goals, found.present.series.bots
    fresh = list(dict.fromkeys([best, *found.runners_up, present]))
    trades = [_trade(found, each) for each in found.runners_up]
    side_effects, asked = _side_effects(found), [goal.metric for goal in goals]
    sections = [fresh_section("On fresh games", fresh, best, goals)]
    if found.side_effects:
        table = comparison_table(present.name, best.name, found.side_effects, bots)
        sections.append(Section(f"All that {best.name} changes", [*side_effects, table]))
    if trades:
        sections.append(Section("What the runners-up trade away", trades))
    return Report(
        question=f"What is the smallest change to {title(found)} that meets the goals?",
        answer=[*_answer(found), *[side_effects_sentence(found.side_effects, bots, asked)] * bool(side_effects)],
        results=_results(found, fresh),
        cautions=[
            *passed_over_sentences(found.passed_over),
            *no_verdict_sentences({each.name: each.fairness for each in (present, best)}),
            *same_game_sentences(found.same, SKIPPED_FILE),
        ],
        next_steps=[print_and_play(found, found.file)] * (found.succeeded and best is not present),
        notes=[
            f"The {'answer' if found.succeeded else 'nearest'} is saved as {found.file}, beside the report.",
            f"Tried {len(found.screened):,} of {counted(found.possible, 'variant')} "
            f"in {counted(found.spent, 'game')}, with {bots_phrase(bots)}.",
        ],
        featured=best.series,
        baseline=None if best is present else present.series,
        sections=sections,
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
        unmet = [goal for goal in goals if present.status(goal) != "met"]
        headline = f"The smallest change found that meets {wanted}: {change}."
        return [headline, evidence, fresh_sentence(present, unmet or goals) + doubt]
    if repeats(best.fairness):
        return [f"No verdict on the variants of {name}: the same few games repeat."]
    nearest = f"The nearest is {name} as it is." if best is present else f"The nearest variant: {change}."
    if found.passed_over:
        return [f"No variant that can be recommended was shown to meet {wanted}.", nearest, evidence]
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


def _results(found: TuneFindings, fresh: Sequence[Measured]) -> Results:
    goals, present = found.goals, found.present.series
    rows = [played_variant(each, present, found.differences.get(each.name), goals) for each in fresh]
    larger = (each for each in found.runners_up if found.sizes[each.name] > found.sizes[found.best.name])
    standings = {each.name: "larger change" for each in larger if each.status(*goals) == "met"}
    standings |= {name: FLAW_WORDS[flaw] for name, flaw in found.passed_over.items()}
    rows = [replace(row, standing=standings.get(row.name, "")) for row in rows]
    rows[0] = replace(rows[0], standing="the answer" if found.succeeded else "nearest")
    dropped = [each for each in found.screened if each.name not in {row.name for row in rows}]
    dropped.sort(
        key=lambda each: (sum(goal.miss(each.estimates[goal.metric].value) for goal in goals), found.sizes[each.name])
    )
    rows += [screened_variant(found.run, each.series, present, goals) for each in dropped]
    return variants_table(rows, present.name, goals, found.run.manifest.tolerance)
