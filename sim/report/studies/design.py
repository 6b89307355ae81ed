"""Which tiles, or which rule for the set-up, would make the deal matter less?"""

from collections.abc import Iterable, Iterator, Sequence

from sim.analysis.deals.spread import spread_ratio
from sim.analysis.goals import fair_goal
from sim.analysis.metrics import DEAL_SPREAD, HEADLINE
from sim.config import Config, Face, layout_text
from sim.report.blocks import cell, comparison_table, scores_plot
from sim.report.changes import by_importance, changed_sentences
from sim.report.document import Block, Boards, Deal, Intervals, Point, Report, Row, Section, Table, Verbatim
from sim.report.finalists import answer_config, fresh_sentence
from sim.report.formatting import bots_phrase, figure, with_interval
from sim.report.grammar import capital, counted, listed
from sim.report.html.boards import tile_places
from sim.report.remarks import title
from sim.report.rulebook import turn_words
from sim.report.verdicts import balance_words, label, no_verdict_sentences
from sim.runner.store.manifest import Series
from sim.studies.design.findings import DESIGNED_FILE, REMEDY_FILES, RUNNER_UP_FILES, DesignFindings, Proposal
from sim.studies.design.redrawing import changed_spaces
from sim.studies.findings.measured import Measured

_GAP = " " * 4


def edits_phrase(config: Config, present: Config) -> str:
    """`4 spaces changed on the red and blue tiles`"""
    edits = _edits(config, present)
    return (
        f"{counted(sum(map(len, edits.values())), 'space')} changed on the {listed(edits)} tile{'s' * (len(edits) > 1)}"
    )


def faces_text(config: Config, present: Config) -> str:
    """Each changed tile as it is and as designed, side by side, with the changed spaces in brackets."""
    lines, symbols = [], set()
    for tile, spaces in _edits(config, present).items():
        faces = [each.board.tiles[tile] for each in (present, config)]
        old, new = (_rows(face, spaces) for face in faces)
        width = max(len(old[0]), len(title := f" {tile}, now"))
        lines += [
            f"{left:<{width}}{_GAP}{right}".rstrip()
            for left, right in [(title, " designed"), *zip(old, new, strict=True)]
        ]
        lines.append("")
        symbols |= set("".join(row for face in faces for row in face))
    key = (f"{symbol} {kind}" for symbol, kind in config.space_kinds.items() if symbol in symbols)
    return "\n".join([*lines, " " + "   ".join([*key, "[ ] changed"])])


def _edits(config: Config, present: Config) -> dict[str, list[tuple[int, int]]]:
    tiles = dict.fromkeys(placed.tile for placed in present.board.pool)
    found = {tile: changed_spaces(present.board.tiles[tile], config.board.tiles[tile]) for tile in tiles}
    return {tile: spaces for tile, spaces in found.items() if spaces}


def _rows(face: Face, marked: list[tuple[int, int]]) -> list[str]:
    return [
        "".join(f"[{symbol}]" if (row, column) in marked else f" {symbol} " for column, symbol in enumerate(line))
        for row, line in enumerate(face)
    ]


_DIE = 6


def remedy_sentence(kind: str, remedy: Series, present: Config) -> str:
    config = remedy.config
    if kind == "limited turns":
        return _limited_turns(config, present)
    if kind == "pinned tile":
        return _pinned_tile(config, present)
    if kind == "pie rule":
        return "After the first turn, the second player may swap sides with the first."
    if kind == "shorter first turn":
        return f"In the very first turn of the game, take only {counted(config.turn.opening_steps or 1, 'step')}."
    count = len(remedy.layouts)
    how = "roll a die and lay out the one with that number" if count == _DIE else "lay out any one of them"
    return f"Instead of dealing, use the {count} fair set-ups: {how}."


def set_up_lines(remedy: Series) -> list[str]:
    return [f"Set-up {number}: {layout}" for number, layout in enumerate(remedy.layouts, 1)]


def _limited_turns(config: Config, present: Config) -> str:
    limits = {tile: turns for tile, turns in config.board.turns.items() if turns != present.board.turns.get(tile)}
    clauses = [f"lay the {tile} tile only {listed(map(_lying, turns), 'or')}" for tile, turns in limits.items()]
    return f"Deal as usual, but {', and '.join(clauses)}. Upright is as in its picture, seen from the first seat."


def _lying(degrees: int) -> str:
    return f"with {turn_words(degrees)}" if degrees else "upright"


def _pinned_tile(config: Config, present: Config) -> str:
    (tile,) = set(config.board.pinned) - set(present.board.pinned)
    (place,) = (each for each in tile_places(config, layout_text(config.board.layout)) if each.tile == tile)
    turned = ", turned at random" * config.board.rotate
    return (
        f"Always lay the {tile} tile on {place.spaces}{turned}, and deal the others as usual. "
        "The first player's near left corner is a1."
    )


_MOST_TRADES = 3
_ROUGH_ORDER = "Each had few games, so their order is rough. lbf compare --spread measures a saved one closely."
_REDUNDANT = ("first_win_rate", "second_win_rate", "first_decisive_rate", "turns_p10", "turns_p50", "turns_p90")


def tell(found: DesignFindings) -> Report:
    present, best, name = found.present, found.best, title(found)
    designs = [best, *found.others] if best else found.others
    table, files = _table(found, [*designs, *found.remedies]), _files(found)
    runners_up = [_runner_up(found, each, files) for each in found.others]
    remedies = [f"{place}. {_remedy(found, each, files)}" for place, each in enumerate(found.remedies, 1)]
    remedies += [_ROUGH_ORDER] * (len(remedies) > 1)
    set_ups = [each.measured.series for each in found.remedies if each.measured.series.layouts]
    brief: list[str | Table] = [Verbatim(faces_text(_config(best), present.series.config))] if best else []
    brief += [
        table,
        *("\n".join(lines) for lines in (runners_up, remedies and ["Without new tiles:", *remedies]) if lines),
    ]
    brief += [Verbatim("\n".join(set_up_lines(each))) for each in set_ups]
    sections = [Section("On fresh games", [*_plots(found, [*designs, *found.remedies]), table])]
    if best:
        changes = comparison_table(present.name, best.measured.name, best.differences, present.series.bots)
        sections.append(Section("All that the new tiles change", [changes]))
    if runners_up:
        sections.append(Section("What the runners-up trade away" if best else "The nearest tiles", runners_up))
    if remedies:
        sections.append(Section("Remedies that need no new components, the best first", remedies))
    for series in set_ups:
        deals = [Deal(layout, "", f"Set-up {number}") for number, layout in enumerate(series.layouts, 1)]
        sections.append(Section("The fair set-ups", [Boards(series.config, deals)]))
    return Report(
        question=f"Which tiles would bring {name} nearer the goals?"
        if found.objective.given
        else f"How can the deal decide less in {name}?",
        answer=[*_answer(found, name), *no_verdict_sentences({present.name: present.fairness}), *_method(found)],
        featured=best.measured.series if best else present.series,
        baseline=present.series if best else None,
        beside=[each.measured.series for each in designs] if best else (),
        brief=brief,
        sections=sections,
        configs={
            file: answer_config(
                _config(each),
                found.search_bots,
                f"{present.name}-{file.removesuffix('.yaml')}",
                _description(found, each),
            )
            for each, file in files.items()
        },
    )


def _config(proposal: Proposal) -> Config:
    return proposal.measured.series.config


def _files(found: DesignFindings) -> dict[Proposal, str]:
    """Only what can be recommended is saved."""
    files = {each: REMEDY_FILES[each.kind] for each in found.remedies if each.kind in REMEDY_FILES and each.helps}
    if not found.best:
        return files
    sound = [each for each in found.others if each.is_sound and each.miss < found.present_miss]
    return {found.best: DESIGNED_FILE, **dict(zip(sound, RUNNER_UP_FILES, strict=False)), **files}


def _description(found: DesignFindings, proposal: Proposal) -> str:
    present = found.present.series.config
    if proposal.kind == "tiles":
        return f"{present.name} with {edits_phrase(_config(proposal), present)}."
    return f"{present.name} with the remedy: {proposal.kind}."


def _answer(found: DesignFindings, name: str) -> Iterator[str]:
    present, remedy = found.present, next((each for each in found.remedies if each.helps), None)
    if found.best:
        yield from _new_tiles(found, found.best, name)
    elif found.is_met_already:
        yield from (
            f"{name} already meets the goals; nothing needs to change.",
            fresh_sentence(present, found.objective.given),
        )
    else:
        yield from _no_tiles(found, name)
    if remedy:
        sentence = remedy_sentence(remedy.kind, remedy.measured.series, present.series.config)
        yield f"Of the remedies without new tiles, this one seems best: {sentence}"


def _new_tiles(found: DesignFindings, best: Proposal, name: str) -> Iterator[str]:
    present, given = found.present, found.objective.given
    tiles = f"With {edits_phrase(_config(best), present.series.config)}"
    if given:
        yield f"{tiles}, {name} {'meets' if best.measured.status(*given) == 'met' else 'comes nearer to'} the goals."
        yield from (fresh_sentence(each, given) for each in (best.measured, present))
    else:
        left = spread_ratio(best.measured.estimates[DEAL_SPREAD], present.estimates[DEAL_SPREAD])
        cut = f"{1 - left.value:.0%} ({1 - left.high:.0%} to {1 - left.low:.0%})"
        yield f"{tiles}, the {label(DEAL_SPREAD)} of {name} falls by {cut}."
    yield from (_before_and_after(found, best, metric) for metric in (DEAL_SPREAD, HEADLINE))
    yield from changed_sentences("Side effects", best.differences, present.series.bots, besides=(DEAL_SPREAD, HEADLINE))
    yield f"The new tiles are saved as {DESIGNED_FILE}, beside the report."


def _no_tiles(found: DesignFindings, name: str) -> Iterator[str]:
    present, given, edits = found.present, found.objective.given, counted(found.edits, "edit")
    spread = present.estimates[DEAL_SPREAD]
    is_level = not found.searched and not given and not spread.low > 0
    if any(each.helps for each in found.remedies):
        yield f"No tiles within {edits} were shown to help {name}, but a rule for the set-up was."
    elif is_level:
        yield f"These games show no spread between the deals of {name}, so nothing is proposed."
    else:
        yield f"Nothing that was tried was shown to help {name}: no tiles within {edits}, and no remedy."
    yield (
        fresh_sentence(present, given)
        if given
        else f"Its {label(DEAL_SPREAD)} is {with_interval(DEAL_SPREAD, spread)}."
    )
    if found.searched:
        yield "More --edits, --add or --remove would give the search more room; a larger --budget shows smaller gains."
    elif not is_level:
        yield "The first games showed nothing to mend, so no tiles were tried. A larger --budget may change that."
    elif present.fairness.balance.startswith("favours"):
        yield f"To look for tiles that even the seats, add --goal {fair_goal(found.objective.tolerance)}."


def _before_and_after(found: DesignFindings, best: Proposal, metric: str) -> str:
    bots, sides = found.present.series.bots, (found.present, best.measured)
    before, after = (
        with_interval(metric, each.estimates[metric])
        + f", {balance_words(each.fairness, bots)}," * (metric == HEADLINE)
        for each in sides
    )
    return f"{label(metric, bots, opening=True)} goes from {before} to {after.removesuffix(',')}."


def _method(found: DesignFindings) -> Iterator[str]:
    judges, series = found.present.series.bots, found.run.manifest.series
    fresh = sum(each.games for each in series if each.stage.startswith(found.present.series.stage))
    if found.played:
        sifted = f"sifted {counted(found.sifted, 'set')} of tiles by their openings, and played {found.played:,}"
        tried = sifted if found.sifted else f"played {counted(found.played, 'set')} of tiles"
        yield f"The search {tried}, with {bots_phrase(found.search_bots)}."
    who = "the same bots" if judges == found.search_bots else "club members who took no part in it"
    yield f"All figures are from {counted(fresh, 'fresh game')} after the search, by {who}."
    if found.sifted and found.correlation is not None:
        yield f"The openings foretold the present deals' scores with a correlation of about {found.correlation:.1f}."


def _metrics(found: DesignFindings) -> list[str]:
    return list(dict.fromkeys([*(goal.metric for goal in found.objective.goals), DEAL_SPREAD, HEADLINE, "turns"]))


def _table(found: DesignFindings, proposals: Sequence[Proposal]) -> Table:
    metrics, bots = _metrics(found), found.present.series.bots
    entries = [(found.present.name, found.present, "as it is")]
    entries += [(_called(found, each), each.measured, _verdict(each)) for each in proposals]
    rows: list[Row] = [
        (name, *(cell(metric, each.estimates[metric]) for metric in metrics), verdict)
        for name, each, verdict in entries
    ]
    columns = ("On fresh games", *(label(metric, bots, opening=True) for metric in metrics), "Verdict")
    return Table(columns, rows, marked=[1] if found.best else [0])


def _plots(found: DesignFindings, proposals: Sequence[Proposal]) -> Iterable[Block]:
    def points(metric: str) -> list[Point]:
        others = (Point(_called(found, each), each.measured.estimates[metric]) for each in proposals)
        return [Point(found.present.name, found.present.estimates[metric]), *others]

    bots, spread = found.present.series.bots, found.present.estimates[DEAL_SPREAD].value
    yield Intervals(label(DEAL_SPREAD, opening=True), DEAL_SPREAD, points(DEAL_SPREAD), spread if spread > 0 else None)
    yield scores_plot(label(HEADLINE, bots, opening=True), points(HEADLINE), found.run.manifest.tolerance)


def _called(found: DesignFindings, proposal: Proposal) -> str:
    return proposal.measured.name.removeprefix(f"{found.present.name} ").removeprefix("with ")


def _verdict(proposal: Proposal) -> str:
    if not proposal.is_sound:
        return "stalls" if proposal.stalls else "costs too much"
    return (
        "helps" if proposal.helps else "evens the seats only" if proposal.gains == [HEADLINE] else "not shown to help"
    )


def _moves(metrics: Iterable[str], after: Measured, before: Measured) -> str:
    """With the figures of the table, which are from all of each one's games and not only from those that both have."""
    return "; ".join(
        f"{label(metric, after.series.bots)} {with_interval(metric, after.estimates[metric])} "
        f"instead of {figure(metric, before.estimates[metric].value)}"
        for metric in metrics
    )


def _outcome(found: DesignFindings, proposal: Proposal, files: dict[Proposal, str]) -> str:
    moves = "" if proposal.stalls else _moves(proposal.harms or proposal.gains, proposal.measured, found.present)
    saved = f" Saved as {files[proposal]}." if proposal in files else ""
    return f"{capital(_verdict(proposal))}{': ' * bool(moves)}{moves}.{saved}"


def _remedy(found: DesignFindings, remedy: Proposal, files: dict[Proposal, str]) -> str:
    sentence = remedy_sentence(remedy.kind, remedy.measured.series, found.present.series.config)
    return f"{sentence} {_outcome(found, remedy, files)}"


def _runner_up(found: DesignFindings, rival: Proposal, files: dict[Proposal, str]) -> str:
    tiles = f"{capital(_called(found, rival))}: {edits_phrase(_config(rival), found.present.series.config)}."
    if not found.best:
        return f"{tiles} {_outcome(found, rival, files)}"
    differences = by_importance(found.trades[rival.measured.name].values())
    changed = [each.metric for each in differences if each.is_change and each.metric not in _REDUNDANT]
    trades = _moves(changed[:_MOST_TRADES], rival.measured, found.best.measured)
    against = f"Against {_called(found, found.best)}: {trades or 'no difference that these games can show'}."
    return f"{tiles} {_outcome(found, rival, files)} {against}"
