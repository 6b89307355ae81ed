"""Which conclusions hold for every bot of the panel, in words."""

from dataclasses import replace

from sim.report.blocks import scores_plot
from sim.report.document import Block, Point, Report, Section, Table
from sim.report.verdicts import label, plain
from sim.report.words import figure, listed
from sim.studies.shared.judging.conclusions import FAIRNESS, PANEL_FILE, Conclusion, Panel, Topic

_MOST_IN_TERMINAL = 4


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
        for topic in [main, *[topic for topic in flipping if topic != main][:_MOST_IN_TERMINAL]]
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
        brief=["\n".join(lines), *report.brief],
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
