"""The bots' games for `lbf playtests`: the people's own variants, deals and opponents, at each share of mistakes."""

import math
import random
from pathlib import Path

from sim.config import Dealing, normalise
from sim.runner.match import digest
from sim.studies.playtests.findings import FILES, FIT_STAGE, KEPT_COLUMNS, rung_name
from sim.studies.playtests.groups import Group
from sim.studies.playtests.request import PlaytestsRequest
from sim.studies.shared.playing.plan import Plan
from sim.studies.shared.playing.study_session import Order, StudySession

_MOST_DEALS = 250
_LONGEST_NAME = 40  # a folder's name is cut a little further on


def plan(request: PlaytestsRequest) -> Plan:
    grouping, sheet = request.grouping, request.sheet
    left_out = sorted([*sheet.left_out, *grouping.left_out])
    remarks = sorted([*sheet.remarks, *grouping.remarks, *(each.remark() for each in left_out)])

    def play(session: StudySession) -> None:
        # The sheet is kept in the run, so that `lbf report` needs no file that may since have changed.
        session.details.update(
            sheet=Path(request.file).name,
            people={
                group.name: {column: [getattr(entry, column) for entry in group.entries] for column in KEPT_COLUMNS}
                for group in grouping.groups
            },
            against_bots=[group.name for group in grouping.groups if any(group.opponents)],
            candidates={bot: [player.name for player in rungs] for bot, rungs in request.candidates.items()},
            ignored=list(sheet.ignored),
            notes=[*sheet.notes, *grouping.notes],
            remarks=[[*remark.place, remark.column, remark.text] for remark in remarks],
            left_out=[[*each.place, each.why] for each in left_out],
        )
        usual: list[Order] = []
        fitting: list[Order] = []
        for group in grouping.groups:
            config, deals, games = group.config, _deals(group), request.games_for(group)
            pair = request.seated(group, request.pair[0])
            usual.append(Order(group.name, config, pair, games, layouts=deals, traced=not usual))
            for player in (player for rungs in request.candidates.values() for player in rungs):
                name, pair = rung_name(group.name, player.name), request.seated(group, player)
                fitting.append(Order(name, config, pair, math.ceil(games / 2), FIT_STAGE, deals))
        session.expect(sum(order.games for order in usual + fitting))
        session.play(usual)
        session.play(fitting, "Fitting")

    # The rows are no part of the run's identity, so a sheet that has grown reuses the bots' games.
    families = [[config] for config in request.configs]
    return Plan(_folder_name(request), play, families, FILES, identity=Path(request.file).name)


def _folder_name(request: PlaytestsRequest) -> str:
    """A sheet in another folder, or a choice of worksheets, adds a mark, so that no two share a run's folder."""
    stem, here, folder = request.path.stem, request.folder.resolve(), request.path.parent.resolve()
    name = stem if "playtest" in stem.lower() else f"{stem}-playtests"
    if folder == here and not request.worksheets:
        return name
    folder = folder.relative_to(here) if folder.is_relative_to(here) else folder
    return f"{name[:_LONGEST_NAME]}-{digest([folder.as_posix(), sorted(map(normalise, request.worksheets))])[:6]}"


def _deals(group: Group) -> tuple[str, ...]:
    """The people's deals, as often as they played them, and random ones for the games that name none."""
    deals = [entry.layout for entry in group.entries]
    if not any(deals):
        return ()
    random.Random(0).shuffle(deals)
    deals = (deals if all(deals) else deals * max(_MOST_DEALS // len(deals), 1))[:_MOST_DEALS]
    fresh = iter(Dealing(group.config.board).sample(len(deals), seed=0))
    return tuple(deal or next(fresh) for deal in deals)
