"""lbf compare: what does each variant change?"""

from collections.abc import Iterator, Sequence

import pandas as pd

from sim.analysis.metrics import HEADLINE
from sim.config import Config, ConfigError, load, rules_dict
from sim.report.blocks import comparison_table, differences_plots, scores_plot
from sim.report.change_words import balance_headline, change_of, comparison_sentences, pace_sentences
from sim.report.document import Block, Point, Report, Section
from sim.report.verdicts import KEY_METRICS, balance_words, label, stalling_warning
from sim.report.words import bots_phrase, changes_phrase, counted, figure, with_interval
from sim.runner.store.folder import Run
from sim.studies.lineup import Group, Lineup, groups
from sim.studies.panel import PANEL_FILE, Conclusion, change_conclusions, fairness_conclusions, with_panel
from sim.studies.plan import Options, Plan
from sim.studies.session import Session

COMPARISON_FILE = "comparison.csv"


def plan(configs: Sequence[Config], options: Options) -> Plan:
    baseline, names = configs[0], [config.name for config in configs]
    for name in names:
        if names.count(name) > 1:
            raise ConfigError(f"Two variants are called {name!r}. Give each its own `name:` in its file.")
    try:
        lineup = Lineup.of(baseline, options)
    except ConfigError as error:
        hint = f" Only the baseline's bots can play: define it in {baseline.name}."
        raise ConfigError(f"{error}{hint * any(config.bots for config in configs[1:])}") from None
    lineup.check_size(len(configs))

    def play(session: Session) -> None:
        lineup.play_enough(session, configs, options, options.games_for(baseline))

    notes = [note for config in configs[1:] for note in _notes(config, baseline)]
    name = f"{names[0]}-vs-{names[1] if len(names) == 2 else len(names) - 1}"
    return Plan("compare", name, configs, lineup.players, play, files=[COMPARISON_FILE, PANEL_FILE], notes=notes)


def _notes(config: Config, baseline: Config) -> Iterator[str]:
    own_run = config.run not in (baseline.run, load("base").run)
    if own_run or any(spec != baseline.bots.get(name) for name, spec in config.bots.items()):
        yield f"{config.name} has its own run section or bots. Those of the baseline, {baseline.name}, serve for all."
    if rules_dict(config) == rules_dict(baseline):
        yield f"{config.name} has the same rules as {baseline.name}, so it will play the same games."


def report(run: Run) -> Report:
    played = groups(run)
    lead, tolerance = played[0], run.manifest.tolerance
    baseline, comparison = lead.baseline, lead.comparison
    bots, score = baseline.bots, label(HEADLINE, baseline.bots, opening=True)
    balance = comparison[comparison["metric"] == HEADLINE].to_records()
    verdicts = {name: lead.fairness(name) for name in lead.series}

    words = {name: balance_words(found, bots) for name, found in verdicts.items()}
    brief: list[str] = []
    details = []
    for row in balance:
        rows = comparison[comparison["variant"] == row.variant]
        sentences = [
            _what_it_sets(lead.series[row.variant].config, baseline.config),
            f"{score} goes from {figure(HEADLINE, row.baseline_value)} ({words[baseline.name]}) "
            f"to {figure(HEADLINE, row.value)} ({words[row.variant]}), "
            f"a change of {with_interval(HEADLINE, change_of(row), True)}.",
            *comparison_sentences(rows, bots),
        ]
        brief.append("\n".join(sentences))
        details.append(Section(f"{row.variant} against {baseline.name}", [*sentences, comparison_table(rows, bots)]))

    points = [Point(name, found.score, words[name]) for name, found in verdicts.items()]
    plots: list[Block] = [*differences_plots(comparison, KEY_METRICS, bots, tolerance)]
    found = Report(
        question=f"What changes against {baseline.name}?",
        answer=[
            balance_headline(baseline, list(balance)),
            *pace_sentences(comparison),
            f"Each variant played {counted(baseline.games, 'game')}, with {bots_phrase(baseline.bots)}.",
            *stalling_warning([name for name, each in verdicts.items() if each.balance == "no_verdict"]),
        ],
        featured=baseline,
        brief=brief,
        sections=[
            Section(f"Differences from {baseline.name}", plots),
            Section("Is each one fair?", [scores_plot(score, points, tolerance)]),
            *details,
        ],
        tables={COMPARISON_FILE: pd.concat([group.comparison for group in played])},
        checked=[series for group in played for series in group.others],
    )
    return with_panel(found, played, _conclusions)


def _what_it_sets(config: Config, baseline: Config) -> str:
    if rules_dict(config) == rules_dict(baseline):
        return f"{config.name} has the same rules as {baseline.name}, so there is no difference to find."
    return f"{config.name} sets {changes_phrase(config, baseline)}."


def _conclusions(group: Group) -> Iterator[Conclusion]:
    yield from fairness_conclusions(group, group.series)
    yield from change_conclusions(group)
