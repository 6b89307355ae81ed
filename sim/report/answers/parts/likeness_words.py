"""Which bot plays most like a group of people."""

import math

from sim.analysis.people.likeness import Likeness
from sim.report.document import Section, Table
from sim.report.words import counted, listed
from sim.studies.playtests.findings import FITTED_FILE, GROUP, PlaytestFindings

_TELLING_COLUMNS = ("turns", "first_captures", "second_captures", "reason")
_LOOSE = 0.3  # the width of an interval


def likeness_sentences(found: PlaytestFindings) -> list[str]:
    closest, share = found.closest, found.closest.mistakes
    games = counted(share.n, "game")
    if not closest.fits:
        nearest = f" The nearest is {closest.bot} with {_percent(share.value)}." * _is_told(closest)
        tried = listed((each.bot for each in found.likenesses), "or")
        return [
            f"No bot fits: at no share of mistakes does {tried} play like this group.{nearest}",
            "Check that the config is the game that was played, and that turns counts the turns of both players.",
        ]
    if not _is_told(closest):
        unknown = f"These {games} cannot" if share.n > 1 else "One game cannot"
        return [f"{unknown} tell which bot plays like this group: any share of mistakes may. {_advice(found)}"]
    others = [each for each in found.likenesses if each.fits and each is not closest]
    loosely = f" That fixes it only loosely. {_advice(found)}" * (share.high - share.low > _LOOSE)
    gap = ", though not between {} and {}".format(*map(_percent, closest.gap)) if closest.gap else ""
    rivals = [f"{each.bot} with {_percent(each.mistakes.value)}" if _is_told(each) else each.bot for each in others]
    return [
        f"Most like this group is {closest.bot} with {_percent(share.value)} mistakes. By {games}, that share may be "
        f"anywhere from {_percent(share.low)} to {_percent(share.high)}{gap}.{loosely}",
        *([f"Not ruled out either: {listed(rivals)}."] if rivals else []),
    ]


def saved_sentence(found: PlaytestFindings) -> str:
    nearest = "the fitted bot" if found.closest.fits else "the nearest bot, which is a poor likeness,"
    has_pace = found.fitted.run.seconds_per_turn == round(found.pace.value, 1)
    parts = [f"{nearest} (as {GROUP})"] * _is_told(found.closest) + ["the pace"] * has_pace
    if not parts:
        return f"So {FITTED_FILE} adds nothing to {found.fitted.name} yet."
    return f"{FITTED_FILE}, beside the report, is {found.fitted.name} with {listed(parts)}. Any study can use it."


def likeness_section(found: PlaytestFindings) -> Section:
    rows = [
        (
            each.bot,
            _percent(each.mistakes.value) if _is_told(each) else "cannot tell",
            f"{_percent(each.mistakes.low)} to {_percent(each.mistakes.high)}" if each.fits else "-",
            "not ruled out" if each.fits else "unlike this group",
        )
        for each in found.likenesses
    ]
    method = (
        "A mistake is a decision taken at random. Each bot played these variants at shares of mistakes from 0% to "
        "100%, and the fit is the share whose results, lengths, captures and endings are nearest to the sheet's. "
        "That is no measure of anybody's skill. Of bots that fit about equally, the one named first is saved."
    )
    return Section("Which bot plays like this group", [Table(("Bot", "Mistakes", "95% interval", "Fit"), rows), method])


def _advice(found: PlaytestFindings) -> str:
    tables = [each.games for each in found.tested.values()]
    lacking = [column for column in _TELLING_COLUMNS if all(games[column].isna().all() for games in tables)]
    return f"The sheet has too little on each game: record {listed(lacking)} too." if lacking else "Record more games."


def _is_told(likeness: Likeness) -> bool:
    return not math.isnan(likeness.mistakes.value)


def _percent(share: float) -> str:
    return f"{round(100 * share, 1):g}%"
