"""The games of `lbf compare`, and what they show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from sim.analysis.metrics import HEADLINE
from sim.runner.store.folder import Run
from sim.studies.compare.pairs import PAIR_FILES, PAIRS, PairFindings, pairs_in
from sim.studies.compare.request import CompareRequest
from sim.studies.compare.witness import WITNESS_FILE, WITNESS_FILES, Witness, play_witness, witness_of
from sim.studies.findings.base import Findings
from sim.studies.findings.groups import COMPARISON_FILE, Differences, groups
from sim.studies.findings.measured import Measured, measure
from sim.studies.findings.panel import PANEL_FILE, ask_panel, change_conclusions, fairness_conclusions
from sim.studies.findings.same_games import SAME, SameGames, same_games_in
from sim.studies.session.lineup import play_enough
from sim.studies.session.session import Plan, StudySession


@dataclass(frozen=True, kw_only=True)
class CompareFindings(Findings):
    baseline: Measured
    variants: Sequence[Measured]
    differences: Mapping[str, Differences]  # by variant
    same: SameGames
    witness: Witness | None  # if a careless club played too
    pairs: PairFindings | None  # with --pairs


def find(run: Run) -> CompareFindings:
    played = groups(run)
    baseline, *variants = (measure(run, series, [HEADLINE]) for series in played[0].series.values())
    witness, pairs = witness_of(played[0]), pairs_in(played[0])
    return CompareFindings(
        run=run,
        baseline=baseline,
        variants=variants,
        differences=played[0].differences(),
        same=same_games_in(run),
        witness=witness,
        pairs=pairs,
        tables={COMPARISON_FILE: pd.concat([group.comparison for group in played])}
        | ({WITNESS_FILE: witness.panel.table()} if witness else {})
        | (pairs.tables() if pairs else {}),
        checked=[series for group in played for series in group.others],
        panel=ask_panel(played, lambda group: [*fairness_conclusions(group), *change_conclusions(group)]),
    )


def plan(request: CompareRequest) -> Plan:
    by_name = {config.name: config for config in request.configs}
    # A variant that is the same game as an earlier one keeps its rows in the tables, with that one's rules and games.
    twins = {name: replace(by_name[same.first], name=name, description="") for name, same in request.same.items()}

    def play(session: StudySession) -> None:
        if request.pairs:
            session.details[PAIRS] = request.combinations.details()
        if session.is_of_earlier_release:
            play_enough(session, request, request.configs, request.games_each())
        else:
            session.details[SAME] = request.same
            configs = list((by_name | twins).values())
            play_witness(session, request.pair, configs, play_enough(session, request, configs, request.games_each()))

    baseline, *variants = request.configs
    name = f"{baseline.name}-vs-{variants[0].name if len(variants) == 1 else len(variants)}"
    families = [[config] for config in request.configs if config.name not in twins]
    files = [COMPARISON_FILE, PANEL_FILE, *WITNESS_FILES]
    if request.pairs:
        return Plan(f"{baseline.name}-pairs", play, families, [*files, *PAIR_FILES], identity=PAIRS)
    return Plan(name, play, families, files)
