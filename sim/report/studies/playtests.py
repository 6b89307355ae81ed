"""What do our own games show?"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sim.analysis.metrics import HEADLINE
from sim.analysis.people.bot_fit import BotFit
from sim.analysis.people.disagreement import Disagreement
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.playtest_sheets import Place
from sim.report.blocks import scores_plot
from sim.report.document import Block, Point, Report, Section, Step, Table
from sim.report.formatting import figure, minutes, minutes_with_interval, with_interval, with_unit
from sim.report.grammar import capital, counted, listed
from sim.report.results import Column, Figure, Results, Shown
from sim.report.variants import metric_column
from sim.report.verdicts import label
from sim.studies.findings.kept_config import kept_config
from sim.studies.playtests.study import FITTED_FILE, GROUP, REMARKS_FILE, PlayedVariant, PlaytestFindings

_FITTED_COLUMNS = ("turns", "first_captures", "second_captures", "reason")
_LOOSE = 0.3  # the width of an interval


def fit_sentences(found: PlaytestFindings) -> list[str]:
    closest, share = found.closest, found.closest.mistakes
    games = counted(share.n, "game")
    if not closest.fits:
        nearest = f" The nearest is {closest.bot} with {_percent(share.value)}." * _has_share(closest)
        tried = listed((each.bot for each in found.bot_fits), "or")
        return [
            f"No bot fits: at no share of mistakes does {tried} play like this group.{nearest}",
            "Check that the config is the game that was played, and that turns counts the turns of both players.",
        ]
    if not _has_share(closest):
        unknown = f"These {games} cannot" if share.n > 1 else "One game cannot"
        return [f"{unknown} tell which bot plays like this group: any share of mistakes may. {_advice(found)}"]
    others = [each for each in found.bot_fits if each.fits and each is not closest]
    loosely = f" That fixes it only loosely. {_advice(found)}" * (share.high - share.low > _LOOSE)
    gap = ", though not between {} and {}".format(*map(_percent, closest.gap)) if closest.gap else ""
    rivals = [f"{each.bot} with {_percent(each.mistakes.value)}" if _has_share(each) else each.bot for each in others]
    return [
        f"Most like this group is {closest.bot} with {_percent(share.value)} mistakes. By {games}, that share may be "
        f"anywhere from {_percent(share.low)} to {_percent(share.high)}{gap}.{loosely}",
        *([f"Not ruled out either: {listed(rivals)}."] if rivals else []),
    ]


def saved_sentence(found: PlaytestFindings) -> str:
    nearest = "the fitted bot" if found.closest.fits else "the nearest bot, which is a poor likeness,"
    has_pace = found.fitted.run.seconds_per_turn == round(found.pace.value, 1)
    parts = [f"{nearest} (as {GROUP})"] * _has_share(found.closest) + ["the pace"] * has_pace
    if not parts:
        return f"So {FITTED_FILE} adds nothing to {found.fitted.name} yet."
    return f"{FITTED_FILE}, beside the report, is {found.fitted.name} with {listed(parts)}. Any study can use it."


def fit_section(found: PlaytestFindings) -> Section:
    rows = [
        (
            each.bot,
            _percent(each.mistakes.value) if _has_share(each) else "cannot tell",
            f"{_percent(each.mistakes.low)} to {_percent(each.mistakes.high)}" if each.fits else "-",
            "not ruled out" if each.fits else "unlike this group",
        )
        for each in found.bot_fits
    ]
    method = (
        "A mistake is a decision taken at random. Each bot played these variants at shares of mistakes from 0% to "
        "100%, and the fit is the share whose results, lengths, captures and endings are nearest to the sheet's. "
        "That is no measure of anybody's skill. Of bots that fit about equally, the one named first is saved."
    )
    return Section("Which bot plays like this group", [Table(("Bot", "Mistakes", "95% interval", "Fit"), rows), method])


def _advice(found: PlaytestFindings) -> str:
    tables = [each.games for each in found.tested.values()]
    lacking = [column for column in _FITTED_COLUMNS if all(games[column].isna().all() for games in tables)]
    return f"The sheet has too little on each game: record {listed(lacking)} too." if lacking else "Record more games."


def _has_share(fit: BotFit) -> bool:
    return not math.isnan(fit.mistakes.value)


def _percent(share: float) -> str:
    return f"{round(100 * share, 1):g}%"


_FIGURES = (HEADLINE, "draw_rate", "turns", "turns_p50", "margin", "wipeout_rate", "rule_win_rate", "quiet_rate")
_IN_RESULTS = {
    **dict.fromkeys((HEADLINE, "turns_p50", "wipeout_rate"), Shown.SCREEN),
    **dict.fromkeys(("draw_rate", "margin"), Shown.PAGE),
}
_LIKELY_PACE = 2, 600  # seconds a turn
_MOST_REMARKS = 6
_MOST_SPANS = 5
_MOST_SCORES = 1


def tell(found: PlaytestFindings) -> Report:
    series = [each.bots.series for each in found.tested.values()]
    scores = [_score(name, each) for name, each in found.tested.items()]
    (fit, *on_the_fit), (disagreement, *repeated) = fit_sentences(found), _disagreements(found)
    description = f"Fitted to {found.sheet}. {fit}"
    return Report(
        question=f"What do the games in {found.sheet} show?",
        answer=[
            f"{_what_was_read(found)} {_headline(found)}",
            *scores[:_MOST_SCORES],
            disagreement,
            fit,
        ],
        results=_results(found),
        cautions=[*_seat_cautions(found), *repeated, *_pace_cautions(found), *_about_the_sheet(found)],
        next_steps=[Step(saved_sentence(found))],
        notes=[*scores[_MOST_SCORES:], *on_the_fit, _pace(found)],
        featured=series[0],
        beside=series,
        sections=[_people_section(found), fit_section(found), *_sheet_section(found)],
        configs={
            FITTED_FILE: kept_config(
                found.run, found.fitted, found.fitted, f"{found.fitted.name}-fitted", description, keeps_bots=True
            )
        },
        has_people=True,
    )


def _results(found: PlaytestFindings) -> Results:
    """Each variant as people played it, and as the bot did."""
    bot, names, players, games = found.bot_fits[0].bot, [], [], []
    figures: list[Mapping[str, Estimate]] = []
    for name, tested in found.tested.items():
        names += [name, name]
        players += ["people", bot]
        figures += [tested.people, tested.bots.estimates]
        games += [len(tested.games), tested.bots.series.games]
    columns = [
        replace(
            metric_column(
                metric,
                [Figure(metric, each.get(metric, BLANK)) for each in figures],
                tolerance=found.run.manifest.tolerance,
            ),
            shown=shown,
        )
        for metric, shown in _IN_RESULTS.items()
    ]
    return Results(
        [
            Column("games_of", "Games of", [f"{name}: {who}" for name, who in zip(names, players, strict=True)]),
            Column("variant", "Variant", names, Shown.SHEET),
            Column("players", "Players", players, Shown.SHEET),
            *columns,
            Column("games", "Games", games),
        ]
    )


def _what_was_read(found: PlaytestFindings) -> str:
    told = f"Read {counted(sum(len(each.games) for each in found.tested.values()), 'game')}"
    if found.left_out is None:
        return f"{told}."
    by_cause: dict[str, list[Place]] = {}
    for each in found.left_out:
        by_cause.setdefault(each.why, []).append(each.place)
    left_out = listed(f"{_rows(places)} ({why})" for why, places in by_cause.items()) if by_cause else "no row"
    doubtful = sorted({remark.place for remark in found.remarks} - {each.place for each in found.left_out})
    return f"{told}, and left out {left_out}." + (f" Check {_rows(doubtful)}, as told below." if doubtful else "")


def _rows(places: Sequence[Place]) -> str:
    """As in "rows 3, 7 to 9 and 12". Over several worksheets, or past a few spans, only how many."""
    numbers = {place.row for place in places}
    starts, ends = (sorted(row for row in numbers if row + step not in numbers) for step in (-1, 1))
    if len(starts) > _MOST_SPANS or len({place.source for place in places}) > 1:
        return counted(len(places), "row")
    spans = (f"{start} to {end}" if end > start else str(start) for start, end in zip(starts, ends, strict=True))
    return f"row{'s' * (len(numbers) > 1)} {listed(spans)}"


def _headline(found: PlaytestFindings) -> str:
    between_people = {name: each for name, each in found.tested.items() if not each.is_against_a_bot}
    if not between_people:
        return "All are against bots: seat and skill are mixed, so there is no verdict on the seats."
    edges = [
        f"the {each.edge} player wins more often in {name}"
        + (", which may be down to the players and not the seats" if each.seat_bound_player else "")
        for name, each in between_people.items()
        if each.edge
    ]
    if edges:
        return f"By more than chance, {'; '.join(edges)}."
    return "No edge for either seat is proven, nor ruled out."


def _score(name: str, tested: PlayedVariant) -> str:
    score, length = tested.people[HEADLINE], tested.people["turns_p50"]
    told = f"In {counted(score.n, 'game')} of {name}, the first player scored {with_interval(HEADLINE, score)}"
    return told + f", and a typical game took {with_interval('turns_p50', length)} turns" * bool(length.n) + "."


def _seat_cautions(found: PlaytestFindings) -> Iterator[str]:
    for name, tested in found.tested.items():
        if tested.is_against_a_bot:
            continue
        if player := tested.seat_bound_player:
            yield (
                f"Caution: in {name}, {player.name} scored {player.score:.0%} and had the {player.seat} seat in "
                f"{player.in_seat} of {counted(player.games, 'game')}, so seat and skill are mixed. Swap seats."
            )
        elif tested.edge and tested.games[["first", "second"]].isna().all(axis=None):
            yield f"The sheet does not say who played {name}. If a strong player mostly had one seat, that may be all."


def _disagreements(found: PlaytestFindings) -> Iterator[str]:
    bot, differing = found.bot_fits[0].bot, [each for each in found.disagreements if each.verdict != "undecided"]
    compared = counted(len(found.disagreements), "figure")
    if differing:
        told = "; ".join(_difference(each, len(found.tested) > 1) for each in differing)
        yield f"People and {bot} disagree by more than chance, with all {compared} allowed for: {told}."
    else:
        yield f"People and {bot} differ by no more than chance in {compared}. That does not prove them alike."
    for name, tested in found.tested.items():
        if tested.bots.fairness.distinct_games:
            yield f"In {name}, {bot} repeats the same few games, so it is not compared. Try a bot that varies its play."


def _difference(found: Disagreement, names_variant: bool) -> str:
    ours, theirs = (figure(found.metric, value) for value in (found.people, found.bots))
    where = f" in {found.variant}" * names_variant
    return f"{label(found.metric)}{where} {with_unit(found.metric, ours)} for people against {theirs}"


def _pace(found: PlaytestFindings) -> str:
    if found.pace.n:
        seconds = minutes_with_interval(found.pace)
        return f"A turn takes {seconds} seconds, by the {counted(found.pace.n, 'game')} with both turns and minutes."
    return "How long a turn takes is not known: that needs games between people with both turns and minutes."


def _pace_cautions(found: PlaytestFindings) -> Iterator[str]:
    if found.pace.n and not _LIKELY_PACE[0] <= found.pace.value <= _LIKELY_PACE[1]:
        yield f"A turn of {minutes(found.pace.value)} seconds is hard to believe: check that the column holds minutes."


def _about_the_sheet(found: PlaytestFindings) -> list[str]:
    ignored = [f"Columns that were ignored: {listed(found.ignored)}."] if found.ignored else []
    # The opening has named the rows that were left out, so one example of each cause is enough.
    left_out = {each.place for each in found.left_out or ()}
    examples = {each.why: each.place for each in reversed(found.left_out or ())}.values()
    remarks = [remark for remark in found.remarks if remark.place not in left_out]
    remarks = [*remarks, *(remark for remark in found.remarks if remark.place in examples)][:_MOST_REMARKS]
    more = len(found.remarks) - len(remarks)
    rest = [f"{counted(more, 'more remark')} on rows: see {REMARKS_FILE}."] * (more > 0)
    return [*dict.fromkeys(found.notes), *ignored, *map(str, remarks), *rest]


def _beside_bots(found: PlaytestFindings) -> Table:
    verdicts = {(each.variant, each.metric): each.verdict for each in found.disagreements}
    words = {"higher": "yes: higher", "lower": "yes: lower", "undecided": "not proven", None: ""}
    rows = []
    for name, tested in found.tested.items():
        for metric in _FIGURES:
            ours, theirs = tested.people[metric], tested.bots.estimates[metric]
            if ours.n and (ours.value or theirs.value):
                figures = with_interval(metric, ours), f"{ours.n:,}", with_interval(metric, theirs)
                rows.append((name, label(metric, opening=True), *figures, words[verdicts.get((name, metric))]))
        if clock := tested.people.get("minutes"):
            rows.append((name, "Average minutes", minutes_with_interval(clock), f"{clock.n:,}", "", ""))
    columns = ("Variant", "", "People", "Games", found.bot_fits[0].bot, "Do they differ?")
    skipped = len(found.tested) == 1
    return Table(columns[skipped:], [row[skipped:] for row in rows])


def _people_section(found: PlaytestFindings) -> Section:
    bot = found.bot_fits[0].bot
    points = [
        Point(f"{name}: {who}", figures[HEADLINE])
        for name, each in found.tested.items()
        for who, figures in (("people", each.people), (bot, each.bots.estimates))
    ]
    method = (
        f"{bot} took each person's place, on the same deals where the sheet names them. A difference counts only if it "
        "is beyond chance after allowing for all the figures compared. The intervals take each game as independent of "
        "the others, so they speak for this group as it plays now, and not for all players."
    )
    plot = scores_plot("First player's score", points, found.run.manifest.tolerance)
    return Section("People and bots", [plot, _beside_bots(found), method])


def _sheet_section(found: PlaytestFindings) -> list[Section]:
    rows = [(str(each.place), each.column, capital(each.text)) for each in found.remarks]
    blocks: list[Block] = [Table(("Row", "Column", "Remark"), rows)]
    return [Section("Rows to look at", blocks)] * bool(rows)
