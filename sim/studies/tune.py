"""lbf tune: what is the smallest change that meets my goals?"""

from collections.abc import Sequence

import pandas as pd

from sim.analysis.comparison import compare_all
from sim.analysis.goals import Goal, parse_goal
from sim.analysis.summary import estimates
from sim.config import Axis, Config, ConfigError
from sim.config.limits import MAX_GAMES
from sim.report.answer_config import answer_config
from sim.report.blocks import cell
from sim.report.change_words import interest
from sim.report.document import Cell, Report, Row, Section, Table
from sim.report.goal_words import goal_phrase, goals_phrase
from sim.report.publish import CONFIRM_FILES
from sim.report.verdicts import label
from sim.report.words import bots_phrase, changes_phrase, counted, figure, listed
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.studies.changes import Changes
from sim.studies.compare import COMPARISON_FILE
from sim.studies.confirmation import Confirmation, stalls
from sim.studies.grid import SKIPPED_FILE
from sim.studies.lineup import Group, groups
from sim.studies.plan import Options, Plan
from sim.studies.session import Session
from sim.studies.tuning import Tuning

_TUNED_FILE, _NEAREST_FILE = "tuned.yaml", "nearest.yaml"
_MOST_TRADES = 3


def plan(config: Config, axes: Sequence[Axis], goals: Sequence[Goal], budget: int, options: Options) -> Plan:
    players, changes = options.players_for(config), Changes(config, axes)
    if not any(changes.others.values()):
        raise ConfigError(f"--vary gives only the values that {config.name} has already. Add some others.")
    _check_compatible(goals)

    def play(session: Session) -> None:
        session.details["goals"] = [str(goal) for goal in goals]
        Tuning(session, changes, players, goals, budget, options.games or MAX_GAMES).search()

    files = [_TUNED_FILE, _NEAREST_FILE, COMPARISON_FILE, SKIPPED_FILE, *CONFIRM_FILES]
    return Plan("tune", f"{config.name}-tune", [config], players, play, [axes, list(map(str, goals))], files)


def _check_compatible(goals: Sequence[Goal]) -> None:
    for goal in goals:
        for other in goals:
            if goal.metric == other.metric and goal.bounds[0] > other.bounds[1]:
                raise ConfigError(f"--goal {goal} and --goal {other} cannot both be met. Keep one.")


def report(run: Run) -> Report:
    details, (screen,), (unordered,) = run.manifest.details, groups(run), groups(run, CONFIRM_STAGE)
    present, goals, winner = screen.baseline, [parse_goal(text) for text in details["goals"]], details["winner"]
    found = {name: estimates(unordered.load(name), {goal.metric for goal in goals}) for name in unordered.series}

    def standing(name: str) -> tuple[bool, bool, float, list[float]]:
        miss = sum(goal.miss(found[name][goal.metric].value) for goal in goals)
        return name != winner, stalls(unordered.load(name), goals), miss, details["sizes"][name]

    best, *runners_up = sorted(unordered.series, key=standing)
    fresh = Group(run, {name: unordered.series[name] for name in dict.fromkeys([present.name, best, *runners_up])})
    confirmation = Confirmation(fresh, goals)
    runners_up = [name for name in runners_up if name != present.name]
    trades = _trades(confirmation, best, runners_up, goals)
    effort = (
        f"Tried {len(screen.series):,} of {counted(details['grid'], 'variant')} "
        f"in {counted(details['spent'], 'game')}, with {bots_phrase(present.bots)}."
    )
    file = _TUNED_FILE if winner else _NEAREST_FILE
    description = f"{'Meets' if winner else 'Comes nearest to'} the goals: {goals_phrase(goals, present.bots)}."
    name = f"{present.name}-{file.removesuffix('.yaml')}"
    # Screening stops on what it sees, so only the fresh games can bear a comparison.
    tables = {COMPARISON_FILE: fresh.comparison} if fresh.others else {}
    if details["skipped"]:
        tables[SKIPPED_FILE] = pd.DataFrame(list(details["skipped"].items()), columns=["variant", "reason"])
    return Report(
        question=f"What is the smallest change to {present.name} that meets the goals?",
        answer=[
            *_answer(confirmation, best, bool(winner), goals),
            f"The {'answer' if winner else 'nearest'} is saved as {file}, beside the report.",
            effort,
        ],
        featured=fresh.series[best],
        brief=[confirmation.table(), *(["\n".join(trades)] if trades else [])],
        sections=[
            confirmation.section("On fresh games"),
            *([Section("What the runners-up trade away", trades)] if trades else []),
            Section("Everything that was tried", [_SCREEN_CAUTION, _screen_table(screen, goals)]),
        ],
        tables=tables,
        configs={file: answer_config(fresh.series[best].config, present.bots, name, description)},
        checked=[fresh.series[best]],
        succeeded=bool(winner),
    )


_SCREEN_CAUTION = (
    "A variant was dropped as soon as it looked hopeless or needless, so these figures only steered the search. "
    "Trust the fresh games above."
)


def _answer(confirmation: Confirmation, best: str, is_met: bool, goals: Sequence[Goal]) -> list[str]:
    present, statuses = confirmation.group.baseline, confirmation.status
    change = changes_phrase(confirmation.group.series[best].config, present.config)
    first, second = present.bots
    wanted = f"the goals for {first} against {second}" if first != second else "the goals"
    if is_met and best == present.name:
        return [f"{present.name} already meets {wanted}; nothing needs to change.", confirmation.sentence(best)]
    if is_met:
        doubt = " So it may meet them as it is; a larger --budget would tell." * (statuses[present.name] == "undecided")
        return [
            f"The smallest change found that meets {wanted}: {change}.",
            confirmation.sentence(best),
            confirmation.sentence(present.name) + doubt,
        ]
    nearest = f"{present.name} as it is" if best == present.name else change
    if statuses[best] == "failed":
        failing = [goal for goal in goals if confirmation.goal_status(best, goal) == "failed"]
        why = listed(goal_phrase(goal, present.bots) for goal in failing)
        advice = f"It fails on {why}. Let more settings move, or widen the goals."
        return [
            f"No variant that was tried meets {wanted}.",
            f"The nearest is {nearest}. {advice}",
            confirmation.sentence(best),
        ]
    advice = "It may meet them: try a larger --budget (and --games, if you gave it), or wider goals."
    return [
        f"No variant was shown to meet {wanted}.",
        f"The nearest is {nearest}. {advice}",
        confirmation.sentence(best),
    ]


def _trades(confirmation: Confirmation, best: str, runners_up: Sequence[str], goals: Sequence[Goal]) -> list[str]:
    """For each runner-up: the goals that it misses, whether it changes more, and how else it differs from the best."""
    if not runners_up:
        return []
    group, bots = confirmation.group, confirmation.group.baseline.bots
    sizes = group.run.manifest.details["sizes"]
    comparison = compare_all(group.load(best), map(group.load, runners_up), group.run.manifest.tolerance)
    sentences = []
    for name in runners_up:
        ours, theirs = confirmation.estimates[name], confirmation.estimates[best]
        costs = [
            f"{'misses' if status == 'failed' else 'is not shown to meet'} {goal_phrase(goal, bots)}"
            for goal in goals
            if (status := confirmation.goal_status(name, goal)) != "met"
        ]
        if sizes[name] > sizes[best]:
            costs.append("changes more settings" if sizes[name][0] > sizes[best][0] else "is a larger change")
        rows = comparison[(comparison["variant"] == name) & comparison["verdict"].isin(["higher", "lower"])]
        largest = sorted(rows.to_records(), key=interest)
        shifts = [
            f"{label(row.metric, bots)} {figure(row.metric, ours[row.metric].value)} "
            f"instead of {figure(row.metric, theirs[row.metric].value)}"
            for row in largest[:_MOST_TRADES]
        ]
        besides = f" Against {best}: {'; '.join(shifts)}." if shifts else ""
        sentences.append(f"{name} {listed(costs) if costs else 'meets the goals too'}.{besides}")
    return sentences


def _screen_table(screen: Group, goals: Sequence[Goal]) -> Table:
    metrics, bots = list(dict.fromkeys(goal.metric for goal in goals)), screen.baseline.bots
    sizes = screen.run.manifest.details["sizes"]
    rows: list[Row] = []
    for name, series in sorted(screen.series.items(), key=lambda item: (-item[1].games, sizes[item[0]])):
        found = estimates(screen.load(name), metrics)
        counts = Cell(str(sizes[name][0]), sizes[name][0]), Cell(f"{series.games:,}", series.games)
        rows.append((name, *counts, *(cell(metric, found[metric]) for metric in metrics)))
    columns = ("Variant", "Settings changed", "Games", *(label(metric, bots, opening=True) for metric in metrics))
    marked = [[row[0] for row in rows].index(screen.baseline.name)]
    return Table(columns, rows, sortable=True, marked=marked, metrics=metrics)
