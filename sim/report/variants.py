"""The main table of a study of variants: a row for each, with the same columns in every study."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sim.analysis.goals import Goal, Status
from sim.analysis.metrics import DEFAULT_TOLERANCE, HEADLINE, METRICS, STANDOFF_RATE
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.config import SEATS, Config, differences, value_of
from sim.config.schema.paths import SETTINGS
from sim.report.changes import rules_phrase
from sim.report.formatting import figure, with_unit
from sim.report.grammar import capital, counted, listed
from sim.report.results import (
    CHANGES,
    CONFIRMED,
    SCREENED,
    VERDICT,
    Band,
    Column,
    Figure,
    Results,
    Shown,
    source_column,
)
from sim.report.verdicts import STATUS_WORDS, balance_words, fair_band, goal_phrase, label, side_names, wanted_phrase
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.studies.findings.groups import Differences
from sim.studies.findings.measured import Measured, measure
from sim.studies.findings.standoffs import is_standoff

TABLE_METRICS = (HEADLINE, "turns_p50", "comeback_rate", "wipeout_rate", STANDOFF_RATE)
_MOST_ON_SCREEN = 4


@dataclass(frozen=True, kw_only=True)
class Variant:
    """A row. A metric that `estimates` lacks is blank."""

    name: str
    config: Config
    bots: tuple[str, str]
    games: int  # that this very variant played for these figures
    estimates: Mapping[str, Estimate]
    source: str = CONFIRMED
    changes: str = ""  # to the baseline's rules, in words
    differences: Differences = field(default_factory=dict)  # from the baseline, where they were tested
    statuses: Mapping[Goal, Status] = field(default_factory=dict)  # by default, a goal goes by the interval alone
    fairness: str = ""
    rank: int | None = None  # by default, its place in the table
    standing: str = ""  # such as "best" or "tied"

    def status(self, goal: Goal) -> Status:
        return self.statuses.get(goal) or goal.status(self.estimates.get(goal.metric, BLANK))


def table_metrics(goals: Iterable[Goal] = (), also: Iterable[str] = ()) -> list[str]:
    return list(dict.fromkeys([*TABLE_METRICS, *(goal.metric for goal in goals), *also]))


def played_variant(
    found: Measured, baseline: Series, differences: Differences | None = None, goals: Sequence[Goal] = ()
) -> Variant:
    series = found.series
    return Variant(
        name=found.name,
        config=series.config,
        bots=series.bots,
        games=series.games,
        estimates=found.estimates,
        changes="" if series.name == baseline.name else rules_phrase(series, baseline),
        differences=differences or {},
        statuses={goal: found.status(goal) for goal in goals},
        fairness=balance_words(found.fairness, series.bots),
    )


def screened_variant(run: Run, series: Series, baseline: Series, goals: Sequence[Goal]) -> Variant:
    found = measure(run, series, table_metrics(goals))
    return replace(played_variant(found, baseline, goals=goals), source=SCREENED)


def variants_table(
    variants: Sequence[Variant],
    baseline: str,
    goals: Sequence[Goal] = (),
    tolerance: float = DEFAULT_TOLERANCE,
    also: Sequence[str] = (),
) -> Results:
    """`variants` come best first, and `baseline` names one of them. `also` are metrics that the study is about."""
    place = [each.name for each in variants].index(baseline)
    present = variants[place]
    keys = differing_keys([each.config for each in variants], present.config)
    stands_off = any(is_standoff(each.estimates.get(STANDOFF_RATE)) for each in variants)
    leading = dict.fromkeys([*(goal.metric for goal in goals), *also, *[STANDOFF_RATE] * stands_off, *TABLE_METRICS])
    on_screen = [HEADLINE, *(metric for metric in leading if metric != HEADLINE)][:_MOST_ON_SCREEN]
    ranks = [each.rank or number for number, each in enumerate(variants, 1)]
    columns = [
        Column("variant", "Variant", [each.name for each in variants]),
        *(
            Column(key, setting_label(key), [value_of(each.config, key) for each in variants], Shown.SHEET)
            for key in keys
        ),
        *[Column("rank", "Rank", ranks, Shown.PAGE)] * bool(goals),
        *(_goal_column(goal, variants) for goal in dict.fromkeys(goals)),
        Column(VERDICT, "Verdict", [_verdict(each, each is present and len(variants) > 1, goals) for each in variants]),
        *(
            replace(
                metric_column(
                    metric, [_figure(each, present, metric, goals) for each in variants], present.bots, tolerance, goals
                ),
                shown=Shown.SCREEN if metric in on_screen else Shown.PAGE,
                has_changes=True,
            )
            for metric in table_metrics(goals, also)
        ),
        Column("games", "Games", [each.games for each in variants], Shown.PAGE),
        Column("first_bot", "First bot", [each.bots[0] for each in variants], Shown.SHEET),
        Column("second_bot", "Second bot", [each.bots[1] for each in variants], Shown.SHEET),
        source_column([each.source for each in variants]),
        Column(CHANGES, "What changes", [each.changes for each in variants], Shown.PAGE),
    ]
    verdicts = [(each.config, _own_verdict(each)) for each in variants if each.source == CONFIRMED and each.fairness]
    return Results(columns, place if len(variants) > 1 else None, verdicts)


def metric_column(
    metric: str,
    figures: Sequence[Figure],
    bots: tuple[str, str] | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    goals: Sequence[Goal] = (),
) -> Column:
    known, band = METRICS[metric], None
    if ours := [goal for goal in goals if goal.metric == metric]:
        lows, highs = zip(*(goal.bounds for goal in ours), strict=True)
        band = Band(max(lows), min(highs), f"goal: {', '.join(map(wanted_phrase, ours))}")
    elif metric == HEADLINE:
        even = Goal(HEADLINE, *fair_band(tolerance))
        band = Band(*even.bounds, f"{'even' if bots and len(set(bots)) > 1 else 'fair'}: {wanted_phrase(even)}")
    heading = label(metric, bots, opening=True) + " in turns" * (known.unit == "turns")
    return Column(metric, heading, figures, meaning=known.definition, band=band)


def differing_keys(configs: Iterable[Config], baseline: Config, also: Iterable[str] = ()) -> list[str]:
    """Where any variant tells the seats apart, the setting has a column for each seat and none for both."""
    keys = dict.fromkeys([*also, *(key for config in configs for key in differences(config, baseline))])
    split = {key for key in keys if f"{key}.first" in keys or f"{key}.second" in keys}
    return list(
        dict.fromkeys(part for key in keys for part in ((f"{key}.first", f"{key}.second") if key in split else (key,)))
    )


def setting_label(key: str) -> str:
    """Where a key holds a name, such as a token's, only the key says which one is meant."""
    path = tuple(key.split("."))
    return SETTINGS[path].label + f" ({path[-1]})" * (path[-1] in SEATS) if path in SETTINGS else key


def _goal_column(goal: Goal, variants: Sequence[Variant]) -> Column:
    return Column(
        f"goal:{goal}",
        f"Goal: {goal_phrase(goal, variants[0].bots)}",
        [STATUS_WORDS[each.status(goal)] for each in variants],
        Shown.SHEET,
        "Met if the whole interval lies inside the goal, not met if it lies outside, and otherwise undecided.",
    )


def _overall(variant: Variant, goals: Iterable[Goal]) -> str:
    found = {variant.status(goal) for goal in goals}
    return next((status for status in ("failed", "undecided", "met") if status in found), "")


def _verdict(variant: Variant, is_baseline: bool, goals: Sequence[Goal]) -> str:
    """`best; goal met`, `baseline; favours first`"""
    outcome = "fairness undecided" if variant.fairness == "undecided" else variant.fairness
    if goals and not outcome.startswith("no verdict"):
        outcome = f"goal{'s' * (len(goals) > 1)} {STATUS_WORDS[_overall(variant, goals)]}"
    return "; ".join(filter(None, ["baseline" * is_baseline, variant.standing, outcome]))


def _own_verdict(variant: Variant) -> str:
    """`Fair: the first player scores 50.9%, and the median game takes 24 turns (4,000 games, by club).`"""
    score, length = (figure(name, variant.estimates.get(name, BLANK).value) for name in (HEADLINE, "turns_p50"))
    verdict = "Too close to call" if variant.fairness == "undecided" else capital(variant.fairness)
    if is_standoff(variant.estimates.get("standoff_rate")):
        verdict = f"A stand-off unless the players are pushed. {verdict}"
    basis = f"{counted(variant.games, 'game')}, by {listed(dict.fromkeys(variant.bots))}"
    return (
        f"{verdict}: {side_names(variant.bots)['first']} scores {score}, "
        f"and the median game takes {with_unit('turns_p50', length)} ({basis})."
    )


def _figure(variant: Variant, baseline: Variant, metric: str, goals: Sequence[Goal]) -> Figure:
    ours, theirs = (each.estimates.get(metric, BLANK) for each in (variant, baseline))
    status = _overall(variant, (goal for goal in goals if goal.metric == metric))
    if (tested := variant.differences.get(metric)) and not math.isnan(ours.value):
        return Figure(metric, ours, tested.change.value, tested.verdict, status)
    return Figure(metric, ours, ours.value - theirs.value, status=status)
