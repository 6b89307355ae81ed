"""What a report says of its clubs: what they learned, how well, and how they see the games go."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sim.analysis.learning import Grade
from sim.analysis.metrics import HEADLINE, METRICS
from sim.analysis.metrics.win_chances import WIN_CHANCE_METRICS
from sim.analysis.summary import estimates
from sim.config.bots import CLUB, USUAL_BOT
from sim.config.limits import MAX_TRAINING
from sim.report.document import Table
from sim.report.formatting import few, figure, with_interval
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.studies.findings.training_summary import TrainingSummary, training_summaries
from sim.studies.request.form import for_shell

_LONGER = 3
_MOST_SIDE_BY_SIDE = 3
FAULTS: Mapping[Grade, str] = {
    "behind": f"it loses to {USUAL_BOT}",
    "drawn": f"most of its games against {USUAL_BOT} are drawn",
    "level": f"it is not clearly better than {USUAL_BOT}",
    "rising": "it was still getting better when its training ended",
}
_CAVEATS: Mapping[Grade, str] = {
    "drawn": " If the rules let either player force a draw, no training will help.",
    "level": " If the game is mostly chance, no training will help: `lbf ladder` shows whether any bot beats random.",
}


def training_sentences(run: Run) -> Iterator[str]:
    by_bot: dict[str, list[TrainingSummary]] = {}
    for each in training_summaries(run):
        by_bot.setdefault(each.bot, []).append(each)
    for bot, clubs in by_bot.items():
        who, definition = club_name(bot), run.manifest.bots[bot]
        yield _trained_on(who, clubs, length_phrase(definition))
        for grade, fault in FAULTS.items():
            if weak := [_subject(each) for each in clubs if each.grade == grade]:
                yield (
                    f"Warning: {who} has not clearly learned {few(weak, 'config')}: {fault}. "
                    f"Better players might give other figures. {remedy(bot, definition, grade)}"
                )


def club_name(bot: str) -> str:
    return "the club" if bot == CLUB else bot


def length_phrase(definition: Mapping[str, Any]) -> str:
    return f" ({definition['training']:g} times as long as usual)" if "training" in definition else ""


def remedy(bot: str, definition: Mapping[str, Any], grade: Grade) -> str:
    longer = min(max(definition.get("training", 1) * _LONGER, 1), MAX_TRAINING)
    if longer == definition.get("training"):
        return f"Its training is as long as it can be.{_CAVEATS.get(grade, '')}"
    setting = for_shell(f"bots.{bot}={{kind: {definition['kind']}, training: {longer:g}}}")
    return f"To train it for longer, add --set {setting}.{_CAVEATS.get(grade, '')}"


def _subject(club: TrainingSummary) -> str:
    return club.config if club.variants == 1 else "these variants"


def _trained_on(who: str, clubs: Sequence[TrainingSummary], length: str) -> str:
    first, who = clubs[0], who.replace("the", "The", 1) if who == club_name(CLUB) else who
    if len(clubs) > 1:
        low, *_, high = (figure(HEADLINE, value) for value in sorted(each.score.value for each in clubs))
        return (
            f"{who} was trained on each of the {len(clubs)} configs apart, with equal training{length}, "
            f"and scores {low if low == high else f'{low} to {high}'} against {USUAL_BOT} in them."
        )
    studied = first.config if first.variants == 1 else f"{first.variants:,} of this study's variants together"
    score = with_interval(HEADLINE, first.score)
    return f"{who} was trained on {studied}{length}, and in its last check scored {score} against {USUAL_BOT}."


def _heading(name: str) -> str:
    metric = METRICS[name]
    return metric.label + {"drama": ", in points", "swings": " a game"}.get(name, "")


def course_of_games(run: Run, shown: Sequence[Series]) -> list[str | Table]:
    """The metrics that need a learned bot, side by side for the first few variants that one played."""
    names = [metric.name for metric in WIN_CHANCE_METRICS]
    played = [series for series in dict.fromkeys(shown) if any(series.schedules)][:_MOST_SIDE_BY_SIDE]
    if not played:
        return []
    found = [estimates(run.games(series), names) for series in played]
    rows = [(_heading(name), *(with_interval(name, each[name]) for each in found)) for name in names]
    meanings = "\n".join(
        f"{metric.label}: {metric.definition[0].lower()}{metric.definition[1:]}" for metric in WIN_CHANCE_METRICS
    )
    return [Table(("By the club's estimate of who will win", *(series.name for series in played)), rows), meanings]
