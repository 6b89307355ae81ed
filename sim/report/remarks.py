"""What any study's answer may have to add: cautions, what --set changed, unused parts, minutes and the panel."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sim.analysis.summary import LENGTHS, estimates, in_minutes
from sim.config.bots import CLUB
from sim.config.dealing import Dealing
from sim.report.blocks import scores_plot
from sim.report.document import Block, Cell, Point, Report, Row, Section, Table
from sim.report.formatting import few, figure, minutes, minutes_with_interval
from sim.report.grammar import counted, listed
from sim.report.verdicts import label, plain
from sim.run_file import Caution
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Manifest, Series
from sim.studies.findings.base import Findings
from sim.studies.findings.panel import FAIRNESS, PANEL_FILE, Conclusion, Panel, Topic
from sim.studies.findings.same_games import SameGames
from sim.studies.findings.unused import Unused
from sim.studies.request.overrides import renames

_OUT_OF_REACH = "Play stopped short of the precision of {precision:g}, which no practical number of games would reach"
_SENTENCES = {
    "games_before_precision": "--games {games} was reached before the precision of {precision:g}.",
    "repeats_limit_precision": _OUT_OF_REACH + ": the same few games repeat.",
    "members_limit_precision": (
        _OUT_OF_REACH + ": in {variant}, the club's members differ so much that {floor:.2g} or more is left."
    ),
    "screening_limits_precision": "Screened variants may miss the precision of {precision:g}: they shared clubs.",
    "text": "{text}",  # from format 1
}


def caution_sentence(caution: Caution) -> str:
    return _SENTENCES[caution["code"]].format_map(caution)


def same_game_sentences(same: SameGames, listed_in: str = "") -> list[str]:
    """The first serves as the example."""
    if not same.variants:
        return []
    (name, (first, cause)), *others = same.variants.items()
    more = f" {counted(len(others), 'more variant')} likewise {'repeats' if len(others) == 1 else 'repeat'} another."
    result = "Any difference between such variants is luck."
    if same.played_once:
        result = f"They were played as one{f'; {listed_in} lists the repeats' * bool(listed_in and others)}."
    return [f"{name} is the same game as {first}, since {cause}.{more * bool(others)} {result}"]


def single_deal_warning(manifest: Manifest, shown: Sequence[Series]) -> Iterator[str]:
    one_bot = [series for series in shown if any(manifest.bots[bot].get("kind") != CLUB for bot in series.bots)]
    if any(series.layouts or len(Dealing(series.config.board).every(1) or ()) == 1 for series in one_bot):
        yield (
            "Warning: a figure for a single deal belongs to the bot as much as to the deal. A bot repeats its "
            "favourite opening there, so other players may get quite another score."
        )


_LONGEST_IN_A_TITLE = 50


def title(findings: Findings) -> str:
    """What headlines call the game that was asked about."""
    name = findings.run.manifest.series[0].config.name
    texts = [each.text for each in findings.overrides if each.changes_game]
    if not texts or renames(findings.sets):
        return name
    told = ", ".join(texts)
    return f"{name} (with {told if len(told) <= _LONGEST_IN_A_TITLE else counted(len(texts), 'change')})"


def set_notes(findings: Findings) -> list[str]:
    kept = [each.text for each in findings.overrides if not each.replaced]
    return [f"All of this is with --set {', '.join(kept)}."] if kept else []


def set_cautions(findings: Findings) -> Iterator[str]:
    name = findings.run.manifest.series[0].config.name
    if replaced := [each.text for each in findings.overrides if each.replaced]:
        yield f"{name} itself has --set {listed(replaced)}, but variants that change that setting have their own."


_NEVER = {
    "space": "no step ended on any {} space",
    "token": "the {} token was never drawn",
    "hand": "no kept {} token was ever used",
    "house_rule": "the house rule {} never fired",
    "mark": "no fish ever gained the mark {}",
}


def absence(kind: str, name: str) -> str:
    return "no current carried a fish" if (kind, name) == ("space", "current") else _NEVER[kind].format(name)


def unused_sentences(found: Sequence[Unused]) -> list[str]:
    """Variants that lack the same parts share a sentence."""
    variants: dict[tuple[int, str], list[str]] = {}
    for variant, games, parts in found:
        variants.setdefault((games, "; ".join(absence(*part) for part in parts)), []).append(variant)
    return [
        f"In {counted(games, 'game')} of {few(names, 'variant')}, {told}. What never comes into play is not tested."
        for (games, told), names in variants.items()
    ]


_MOST_TOLD = 2
_COLUMNS = {"minutes_p50": "Typical game", "minutes_p10": "Short game", "minutes_p90": "Long game", "minutes": "Mean"}


def with_minutes(report: Report, run: Run) -> Report:
    if (pace := run.manifest.seconds_per_turn) is None:
        return report
    found = {series: in_minutes(estimates(run.games(series), LENGTHS), pace) for series in report.shown}
    told = list(
        found if len(found) <= _MOST_TOLD else dict.fromkeys((report.baseline or report.featured, report.featured))
    )
    clauses = [
        f"a typical game of {series.name} takes about {minutes(found[series]['minutes_p50'].value)} minutes, "
        f"and one in ten over {minutes(found[series]['minutes_p90'].value)}"
        for series in told
    ]
    rows: list[Row] = [
        (series.name, *(Cell(minutes_with_interval(each[name]), each[name].value) for name in _COLUMNS))
        for series, each in found.items()
    ]
    method = (
        f"The bots' turns, at {pace:g} seconds each (run.seconds_per_turn). The intervals take that pace as exact, and "
        "the same in every variant. Short and long are the ends that one game in ten goes beyond."
    )
    return replace(
        report,
        answer=[*report.answer, f"At {pace:g} seconds a turn, {'; '.join(clauses)}."],
        sections=[*report.sections, Section("Length in minutes", [method, Table(("", *_COLUMNS.values()), rows)])],
    )


_MOST_FLIPS_TOLD = 4


def with_panel(report: Report, panel: Panel, tolerance: float) -> Report:
    found, agreed, main = panel.by_bot, panel.agreed, panel.main
    flipping, holding, still_open = (
        [topic for topic in agreed if agreed[topic] == word] for word in ("flips", "holds", "open")
    )
    overview = (
        f"Conclusions across a panel of {listed(found)}: {len(holding)} the same for every bot, "
        f"{len(flipping)} flipping from one bot to another, {len(still_open)} undecided for some bot."
    )
    lines = [
        f"{_title(topic)} ({agreed[topic]}): {_by_verdict({bot: found[bot][topic].verdict for bot in found})}."
        for topic in [main, *[topic for topic in flipping if topic != main][:_MOST_FLIPS_TOLD]]
    ]
    points = [Point(bot, ours[main].estimate, plain(ours[main].verdict)) for bot, ours in found.items()]
    rows = [(_title(topic), agreed[topic], *(_cell(found[bot][topic]) for bot in found)) for topic in agreed]
    blocks: list[Block] = [
        "A conclusion holds when every bot reaches it, and flips when two bots reach different ones: then it belongs "
        f"to the bots, not to the game. It is open while some bot is undecided. {PANEL_FILE} has the intervals.",
        scores_plot(f"First player's score in {main[0]}, by bot", points, tolerance),
        Table(("Conclusion", "Panel", *found), rows, sortable=True),
    ]
    return replace(
        report,
        answer=[*report.answer, overview],
        cautions=[*lines[:1] * (agreed[main] == "flips"), *report.cautions],
        notes=[*lines[agreed[main] == "flips" :], *report.notes],
        sections=[Section("Does it hold for every bot?", blocks), *report.sections],
    )


def _title(topic: Topic) -> str:
    subject, metric = topic
    return f"Fairness of {subject}" if metric == FAIRNESS else f"Effect of {subject} on {label(metric)}"


def _by_verdict(verdicts: dict[str, str]) -> str:
    bots = {verdict: [bot for bot in verdicts if verdicts[bot] == verdict] for verdict in verdicts.values()}
    return "; ".join(f"{plain(verdict)} with {listed(names)}" for verdict, names in bots.items())


def _cell(each: Conclusion) -> str:
    return f"{plain(each.verdict)} ({figure(each.measured_in, each.estimate.value, each.metric != FAIRNESS)})"
