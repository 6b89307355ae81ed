"""What is wrong with this game?"""

from collections.abc import Sequence

from sim.config import to_yaml
from sim.report.document import Block, Concern, Report, Section, Step, Table
from sim.report.grammar import counted, listed
from sim.report.remarks import title
from sim.report.studies.review.labels import label, ranged
from sim.report.studies.review.next_steps import Adviser
from sim.report.studies.review.sections import (
    listing,
    overview,
    pictures,
    side_by_side,
    tolerance_note,
)
from sim.report.studies.review.warnings import wording
from sim.studies.review.findings import CheckResult, Review, ReviewFindings, copy_name, ends_standoffs
from sim.studies.review.questions.stalling import HUNGER_EVERY, hunger_turn, remedy
from sim.studies.review.thresholds import QUESTIONS

_NO_PROOF = (
    "That a check found no fault does not show that there is none: a cleverer player may find what these bots did not."
)
_OPEN = (
    "The games could not tell on which side of the threshold these lie. A larger --budget may, or --ask with just "
    "their question; a figure that lies on the threshold stays open for ever."
)


def tell(found: ReviewFindings) -> Report:
    reviews = found.reviews
    is_one = len(reviews) == 1
    names = [title(found)] if is_one else [review.usual.name for review in reviews]
    concerns = [_concerns(found, number) for number in range(len(reviews))]
    answer = [] if is_one else [_compared(names, reviews)]
    front: list[Section] = []
    sections: list[Section] = []
    for name, review, ours in zip(names, reviews, concerns, strict=True):
        suffix = "" if is_one else f" in {name}"
        answer += _summary(name, review, ours, is_one)
        front += [Section(f"What needs attention{suffix}", ours)] * bool(ours) + _remedy(review, suffix)
        sections += pictures(review, "" if is_one else f": {name}")
    if is_one:
        judged = [each for each in reviews[0].results if each.threshold.judges]
        rest = [each for each in judged if each.verdict != "warning"]
        figures = [each for each in reviews[0].results if not each.threshold.judges and each.check.kind != "leader"]
        front += listing("Checked and found sound", _NO_PROOF, [each for each in rest if each.verdict == "ok"])
        front += listing("Undecided", _OPEN, [each for each in rest if each.verdict == "undecided"])
        front += listing("Further figures", "These have no threshold: they are a matter of taste.", figures)
    else:
        own = "Each variant is played by its own club. To test a difference between them, use lbf compare."
        front.append(Section("Side by side", [own, side_by_side(reviews), *tolerance_note(reviews)]))
    skipped = [name for name in QUESTIONS if name not in found.questions]
    results, gauges = overview(reviews)
    return Report(
        question=f"What is wrong with {listed(names, 'or')}?",
        answer=answer,
        results=results,
        chart=gauges,
        next_steps=[Step(f"{each.purpose}:", each.command) for ours in concerns for each in ours[:1]],
        notes=[_NO_PROOF, *[f"Not asked: {', '.join(skipped)}."] * bool(skipped)],
        featured=reviews[-1].usual,
        baseline=None if is_one else reviews[0].usual,
        beside=[review.usual for review in reviews[1:]],
        front=front,
        tells_standoffs="stalling" in found.questions,
        sections=sections,
        configs={copy_name(at): to_yaml(each.usual.config) for at, each in enumerate(reviews) if each.source is None},
    )


def _summary(name: str, review: Review, concerns: Sequence[Concern], is_one: bool) -> list[str]:
    verdicts = [each.verdict for each in review.results if each.threshold.judges]
    sound, undecided = verdicts.count("ok"), verdicts.count("undecided")
    tally = f"Of {counted(len(verdicts), 'check')}{'' if is_one else f' of {name}'}, {sound} found it sound"
    tally += f" and {undecided} could not decide." if undecided else "."
    if review.unread:
        tally += f" The games gave no occasion to check: {', '.join(check.subject for check in review.unread)}."
    if not verdicts:
        return [f"None of the checks that were asked for applies to {name}."]
    if concerns:
        need = "need" + "s" * (len(concerns) == 1)
        headline = f"In {name}, {counted(len(concerns), 'finding')} {need} attention."
    elif undecided > sound:
        headline = f"Too few games to say what is wrong with {name}: most checks are undecided."
    else:
        headline = f"This review confirmed no fault in {name}."
    return [headline, *[" ".join(f"{concern.title}." for concern in concerns)] * bool(concerns), tally]


def _compared(names: Sequence[str], reviews: Sequence[Review]) -> str:
    counts = (f"{len(each.warnings) or 'none'} in {name}" for name, each in zip(names, reviews, strict=True))
    return f"Confirmed findings that need attention: {listed(counts)}."


def _concerns(found: ReviewFindings, number: int) -> list[Concern]:
    review, details = found.reviews[number], found.run.manifest.details
    source = review.source or str(found.run.path / copy_name(number))
    sets = found.sets if review.source else ()
    adviser = Adviser(
        review.usual.config,
        source,
        sets,
        details["plugins"],
        details["club"],
        found.run.manifest.tolerance,
        ends_standoffs(review.hungry),
    )
    concerns = []
    for place, each in enumerate(review.warnings, 1):
        headline, evidence, to_watch = wording(each)
        assert each.measurement.example, "every check that can warn names a game"
        paragraphs = [evidence, *_remedied(review, each)]
        concerns.append(
            Concern(f"{place}. {headline}", paragraphs, *each.measurement.example, to_watch, *adviser.next_step(each))
        )
    return concerns


def _remedied(review: Review, warning: CheckResult) -> list[str]:
    return [
        f"{phrase(review)}, that figure is {ranged(each.threshold, each.estimate)}."
        for phrase, results in ((_remedy_phrase, review.remedied), (_hunger_phrase, review.hungry))
        for each in results
        if each.check.kind == warning.check.kind and warning.question == "stalling"
    ]


def _remedy_phrase(review: Review) -> str:
    turns = remedy(review.usual.config)["win.quiet_turns"]
    return f"If the game stops after {turns} turns without a capture, and the most captures then win"


def _hunger_phrase(review: Review) -> str:
    turn = hunger_turn(review.usual.config)
    return f"If, from turn {turn} on, hunger takes one of each player's fish every {HUNGER_EVERY} of their turns"


def _remedy(review: Review, suffix: str) -> list[Section]:
    if not review.remedied:
        return []
    before = {each.check.kind: ranged(each.threshold, each.estimate) for each in review.results}
    rows = [
        (label(each), before.get(each.check.kind, "-"), ranged(each.threshold, each.estimate))
        for each in review.remedied
    ]
    preface = (
        f"{_remedy_phrase(review)} (win.quiet_turns and win.at_limit), a player who is behind must attack. But hiding "
        "with a lead may then pay."
    )
    blocks: list[Block] = [preface, Table(("Check", "Now", "With the limit"), rows)]
    if hungry := [(label(each), ranged(each.threshold, each.estimate)) for each in review.hungry]:
        blocks += [
            f"{_hunger_phrase(review)}, whoever would run out first must attack.",
            Table(("Check", "With hunger"), hungry),
        ]
    return [Section(f"A remedy for stalling{suffix}", blocks)]
