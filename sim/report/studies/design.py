"""Which tiles, or which rule for the set-up, would make the deal matter less?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sim.analysis.deals.spread import spread_ratio
from sim.analysis.goals import fair_goal
from sim.analysis.metrics import DEAL_SPREAD, HEADLINE
from sim.config import Config, layout_text
from sim.report.blocks import comparison_table, scores_plot
from sim.report.changes import by_importance, side_effects_sentence
from sim.report.document import Block, Boards, Deal, Intervals, Point, Report, Section
from sim.report.finalists import fresh_sentence
from sim.report.flaws import passed_over_sentences
from sim.report.formatting import bots_phrase, figure, with_interval
from sim.report.grammar import capital, counted, listed
from sim.report.html.boards import tile_places
from sim.report.next_steps import print_and_play
from sim.report.remarks import title
from sim.report.results import Results
from sim.report.rulebook import turn_words
from sim.report.variants import Variant, played_variant, variants_table
from sim.report.verdicts import label, no_verdict_sentences
from sim.runner.store.manifest import Series
from sim.studies.design.findings import DESIGNED_FILE, REMEDY_FILES, RUNNER_UP_FILES, DesignFindings, Proposal
from sim.studies.design.redrawing import changed_spaces
from sim.studies.findings.kept_config import kept_config
from sim.studies.findings.measured import Measured


def edits_phrase(config: Config, present: Config) -> str:
    """`4 spaces changed on the red and blue tiles`"""
    edits = _edits(config, present)
    return (
        f"{counted(sum(map(len, edits.values())), 'space')} changed on the {listed(edits)} tile{'s' * (len(edits) > 1)}"
    )


def _edits(config: Config, present: Config) -> dict[str, list[tuple[int, int]]]:
    tiles = dict.fromkeys(placed.tile for placed in present.board.pool)
    found = {tile: changed_spaces(present.board.tiles[tile], config.board.tiles[tile]) for tile in tiles}
    return {tile: spaces for tile, spaces in found.items() if spaces}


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
    files = _files(found)
    runners_up = [_runner_up(found, each, files) for each in found.others]
    remedies = [f"{place}. {_remedy(found, each, files)}" for place, each in enumerate(found.remedies, 1)]
    remedies += [_ROUGH_ORDER] * (len(remedies) > 1)
    set_ups = [each.measured.series for each in found.remedies if each.measured.series.layouts]
    sections = [Section("On fresh games", list(_plots(found, [*designs, *found.remedies])))]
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
        answer=list(_answer(found, name)),
        results=_results(found, [*designs, *found.remedies]),
        cautions=[*passed_over_sentences(found.passed_over), *no_verdict_sentences({present.name: present.fairness})],
        next_steps=[print_and_play(found, file) for file in files.values()][:1],
        notes=list(_method(found)),
        featured=best.measured.series if best else present.series,
        baseline=present.series if best else None,
        beside=[each.measured.series for each in designs] if best else (),
        sections=sections,
        configs={
            file: kept_config(
                found.run,
                _config(each),
                present.series.config,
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
    sound = [
        each for each in found.others if each.is_sound and not each.measured.flaws and each.miss < found.present_miss
    ]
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
    yield f"The new tiles are saved as {DESIGNED_FILE}, and the report draws them."
    yield side_effects_sentence(best.differences, present.series.bots, besides=(DEAL_SPREAD,))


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


def _results(found: DesignFindings, proposals: Sequence[Proposal]) -> Results:
    """What helps comes first. The verdicts are the study's own, as it also weighs what each proposal costs."""
    present, given = found.present, found.objective.given

    def row(each: Proposal) -> Variant:
        config = present.series.config
        changes = (
            edits_phrase(_config(each), config)
            if each.kind == "tiles"
            else remedy_sentence(each.kind, each.measured.series, config)
        )
        played = played_variant(each.measured, present.series, each.differences, given)
        return replace(played, changes=changes, standing=_verdict(each))

    rows = [
        *(row(each) for each in proposals if each.helps),
        played_variant(present, present.series, goals=given),
        *(row(each) for each in proposals if not each.helps),
    ]
    return variants_table(rows, present.name, given, found.run.manifest.tolerance, [DEAL_SPREAD])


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
