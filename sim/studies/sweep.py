"""lbf sweep: what does each setting do, and which variant is best?"""

from collections.abc import Iterator, Sequence

import pandas as pd

from sim.analysis.goals import Goal, parse_goal
from sim.analysis.ranking import rank
from sim.analysis.stats.estimate import Estimate
from sim.config import Axis, Config, ConfigError, rules_dict, value_of
from sim.report.blocks import cell
from sim.report.document import Cell, Report, Section, Table
from sim.report.goal_words import goals_phrase
from sim.report.publish import CONFIRM_FILES
from sim.report.verdicts import KEY_METRICS, label, stalling_warning
from sim.report.words import bots_phrase, counted
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE, Series
from sim.studies.compare import COMPARISON_FILE
from sim.studies.confirmation import CONFIRM_COMPARISON_FILE, Confirmation
from sim.studies.grid import SKIPPED_FILE, Settings, variant_at
from sim.studies.lineup import Group, Lineup, groups, likely_games
from sim.studies.panel import PANEL_FILE, Conclusion, change_conclusions, fairness_conclusions, with_panel
from sim.studies.plan import Options, Plan
from sim.studies.session import Session
from sim.studies.sweep_effects import EFFECT_FILES, Effects

DEFAULT_SWEEP_GAMES = 2_000
_CONFIRMED = 3
_ENOUGH_FRESH_GAMES = 10_000
_RANKING_FILE = "ranking.csv"
_MOST_SKIPS_TOLD = 5


def plan(
    config: Config, axes: Sequence[Axis], points: Sequence[Settings], goals: Sequence[Goal], options: Options
) -> Plan:
    """A point need not name every axis: what it leaves out stays as in the config."""
    skipped: dict[str, str] = {}
    configs, placed, present = {config.name: config}, {}, rules_dict(config)
    for point in points:
        if variant := variant_at(config, point, skipped):
            # The present game is played once, under its own name, even where it is also a point of the grid.
            name = config.name if rules_dict(variant) == present else variant.name
            if name == config.name and rules_dict(variant) != present:
                raise ConfigError(f"The config and one of its variants are both called {name!r}. Rename the config.")
            configs.setdefault(name, variant)
            placed[name] = {axis.key: value_of(config, axis.key) for axis in axes} | point
    notes = [f"Skipped {name}: {reason}" for name, reason in skipped.items()]
    if len(configs) == 1:
        raise ConfigError(
            "\n".join([f"The sweep has no valid game other than {config.name}.", *notes[:_MOST_SKIPS_TOLD]])
        )
    lineup = Lineup.of(config, options)
    lineup.check_size(len(placed))

    def play(session: Session) -> None:
        session.details.update(
            points=placed, varied=[axis.key for axis in axes], skipped=skipped, goals=[str(goal) for goal in goals]
        )
        games = options.games_for(config, DEFAULT_SWEEP_GAMES)
        confirmed = min(_CONFIRMED + 1, len(configs))
        after = confirmed * _fresh_games(likely_games(options, games))
        games = lineup.play_enough(session, list(configs.values()), options, games, after)
        lead = groups(session.run)[0]
        best = rank(list(configs), lead.load, goals)["variant"][:_CONFIRMED]
        again = [configs[name] for name in dict.fromkeys([config.name, *best])]
        lineup.play(session, again, _fresh_games(games), CONFIRM_STAGE)

    files = [COMPARISON_FILE, _RANKING_FILE, SKIPPED_FILE, PANEL_FILE, CONFIRM_COMPARISON_FILE, *CONFIRM_FILES]
    if len(notes) > _MOST_SKIPS_TOLD:
        notes[_MOST_SKIPS_TOLD:] = [f"Skipped {len(notes) - _MOST_SKIPS_TOLD} more, listed in {SKIPPED_FILE}."]
    return Plan("sweep", f"{config.name}-sweep", [config], lineup.players, play, points, [*files, *EFFECT_FILES], notes)


def _fresh_games(games: int) -> int:
    """Twice as many as in the sweep, unless that has plenty already."""
    return max(games, min(2 * games, _ENOUGH_FRESH_GAMES))


def report(run: Run) -> Report:
    details, played, fresh = run.manifest.details, groups(run), groups(run, CONFIRM_STAGE)
    lead, baseline = played[0], played[0].baseline
    goals = [parse_goal(text) for text in details["goals"]]
    metrics = list(dict.fromkeys([*(goal.metric for goal in goals), *KEY_METRICS]))
    ranking = rank(list(lead.series), lead.load, goals)
    best = str(ranking["variant"].iloc[0])
    confirmation = Confirmation(fresh[0], goals)
    effects = {group.baseline.bots: Effects(group, metrics) for group in played}
    skipped = pd.DataFrame(list(details["skipped"].items()), columns=["variant", "reason"])

    def conclusions(group: Group) -> Iterator[Conclusion]:
        (again,) = (each for each in fresh if each.baseline.bots == group.baseline.bots)
        yield from fairness_conclusions(again, again.series)
        yield from (each for each in change_conclusions(again) if each.metric in metrics)
        yield from effects[group.baseline.bots].conclusions()

    sections = [
        confirmation.section("The best, on fresh games"),
        *effects[baseline.bots].sections(),
        Section("Ranking", [_RANKING_CAUTION, _ranking_table(ranking, goals, baseline)]),
    ]
    brief = [confirmation.table(), *effects[baseline.bots].brief()]
    if len(skipped):
        sections.append(
            Section("Combinations that are no game", [Table(("Variant", "Why"), skipped.to_numpy().tolist())])
        )
        brief.append(f"Skipped {counted(len(skipped), 'combination')} that would be no game; {SKIPPED_FILE} says why.")
    found = Report(
        question=f"Which variant of {baseline.name} is best?",
        answer=[
            *_standing(ranking, baseline.name, confirmation),
            f"{counted(len(ranking), 'variant')} played {counted(baseline.games, 'game')} each, with "
            f"{bots_phrase(baseline.bots)}. The goal: {goals_phrase(goals, baseline.bots)}.",
            *stalling_warning(ranking["variant"][ranking["stalled"]].tolist()),
        ],
        featured=baseline,
        brief=brief,
        sections=sections,
        tables={
            _RANKING_FILE: ranking,
            COMPARISON_FILE: pd.concat([group.comparison for group in played]),
            CONFIRM_COMPARISON_FILE: pd.concat([group.comparison for group in fresh]),
            **effects[baseline.bots].tables(),
            **({SKIPPED_FILE: skipped} if len(skipped) else {}),
        },
        checked=[group.series[best] for group in fresh],
    )
    return with_panel(found, played, conclusions)


_RANKING_CAUTION = (
    "These figures picked the best, so they flatter the top of the list: for those variants, trust the fresh games "
    "above. Among variants that are within the goals, the one furthest from their edges comes first. A variant that is "
    "tied cannot be told from the best."
)


def _standing(ranking: pd.DataFrame, present: str, confirmation: Confirmation) -> list[str]:
    """Whether anything needs to change; the best and its rivals; where the present game stands; the fresh games."""
    best, tied = str(ranking["variant"].iloc[0]), int(ranking["tied_with_best"].sum()) - 1
    (ours,) = ranking[ranking["variant"] == present].to_records()
    if tied:
        rivals = f"{counted(tied, 'other')} cannot be told from it"
    elif within := int((ranking["miss"].iloc[1:] == 0).sum()):
        rivals = f"{counted(within, 'other')} also came within the goal, but nearer its edge"
    else:
        rivals = "every other variant is measurably behind"
    sentences = [f"{best} ranks first; {rivals}."]
    if best != present:
        gap = (
            "tied with the best"
            if ours.tied_with_best
            else "measurably behind"
            if ours.miss
            else "nearer the goal's edge"
        )
        sentences.append(f"The present game, {present}, ranks {ours['rank']} of {len(ranking)}, {gap}.")
    sentences.append(confirmation.sentence(best))
    if confirmation.status[present] == "met":
        sentences.insert(0, f"The present game, {present}, already meets the goal.")
    elif confirmation.status[best] == "failed" and (ranking["goals_status"] == "failed").all():
        sentences.insert(0, "No variant meets the goal.")
    elif meeting := [name for name, status in confirmation.status.items() if status == "met" and name != best]:
        sentences.append(confirmation.sentence(meeting[0]))
    elif ours.tied_with_best and confirmation.status[best] != "met":
        sentences.insert(0, f"No variant is measurably better than the present game, {present}.")
    return sentences


def _ranking_table(ranking: pd.DataFrame, goals: Sequence[Goal], present: Series) -> Table:
    metrics = list(dict.fromkeys(goal.metric for goal in goals))
    rows = [
        (
            Cell(str(row["rank"]), row["rank"]),
            row.variant,
            *(cell(name, Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"], 0)) for name in metrics),
            "games stall" if row.stalled else row.goals_status,
            "best" if row["rank"] == 1 else "tied" if row.tied_with_best else "behind",
        )
        for row in ranking.to_records()
    ]
    columns = (
        "Rank",
        "Variant",
        *(label(name, present.bots, opening=True) for name in metrics),
        "Goals",
        "Against the best",
    )
    return Table(
        columns, rows, sortable=True, marked=[ranking["variant"].tolist().index(present.name)], metrics=metrics
    )
