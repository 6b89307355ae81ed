"""What a report says of its clubs: what they learned, and how well."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sim.analysis.learning import Grade
from sim.analysis.metrics import HEADLINE
from sim.config.bots import CLUB, USUAL_BOT
from sim.config.limits import MAX_TRAINING
from sim.report.formatting import few, figure, with_interval
from sim.report.grammar import counted
from sim.runner.store.folder import Run
from sim.studies.findings.training_summary import TrainingSummary, training_summaries
from sim.studies.request.form import for_shell

_LONGER = 3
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


def training_notes(run: Run) -> Iterator[str]:
    for bot, clubs in _clubs(run).items():
        yield _trained_on(club_name(bot), clubs, length_phrase(run.manifest.bots[bot]))


def unlearned_warnings(run: Run) -> Iterator[str]:
    """Of clubs that failed their check."""
    return _warnings(run, ("behind", "drawn", "level"))


def training_cautions(run: Run) -> Iterator[str]:
    return _warnings(run, ("rising",))


def _warnings(run: Run, grades: Sequence[Grade]) -> Iterator[str]:
    """One for each bot, with the first of these faults that it has."""
    for bot, clubs in _clubs(run).items():
        weak = list(dict.fromkeys(_subject(each) for each in clubs if each.grade in grades))
        for grade in [grade for grade in grades if any(each.grade == grade for each in clubs)][:1]:
            yield (
                f"Warning: {club_name(bot)} has not clearly learned {few(weak, 'config')}: {FAULTS[grade]}. "
                f"Better players might give other figures. {remedy(bot, run.manifest.bots[bot], grade)}"
            )


def _clubs(run: Run) -> dict[str, list[TrainingSummary]]:
    by_bot: dict[str, list[TrainingSummary]] = {}
    for each in training_summaries(run):
        by_bot.setdefault(each.bot, []).append(each)
    return by_bot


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
    return club.config if club.variants == 1 else "the screened variants"


def _trained_on(who: str, clubs: Sequence[TrainingSummary], length: str) -> str:
    first, who = clubs[0], who.replace("the", "The", 1) if who == club_name(CLUB) else who
    if len(clubs) > 1:
        low, *_, high = (figure(HEADLINE, value) for value in sorted(each.score.value for each in clubs))
        shared = sum(each.variants > 1 for each in clubs)
        screened = f" and on {counted(shared, 'group')} of variants for the screening" * bool(shared)
        return (
            f"{who} was trained on each of {len(clubs) - shared} configs apart{screened}, with equal training{length}, "
            f"and scores {low if low == high else f'{low} to {high}'} against {USUAL_BOT} in them."
        )
    studied = first.config if first.variants == 1 else f"{first.variants:,} of this study's variants together"
    score = with_interval(HEADLINE, first.score)
    return f"{who} was trained on {studied}{length}, and in its last check scored {score} against {USUAL_BOT}."
