"""The bots' games for `lbf playtests`: the people's own variants, deals and opponents, at each share of mistakes."""

import math
import random
from pathlib import Path

from sim.config import Dealing
from sim.studies.playtests.findings import FILES, FIT_STAGE, KEPT_COLUMNS, rung_name
from sim.studies.playtests.request import PlaytestsRequest
from sim.studies.playtests.sittings import Sitting
from sim.studies.shared.playing.plan import Plan
from sim.studies.shared.playing.study_session import Order, StudySession

_MOST_DEALS = 250


def plan(request: PlaytestsRequest) -> Plan:
    sorting, logbook = request.sorting, request.logbook
    remarks = sorted([*logbook.remarks, *sorting.remarks], key=lambda remark: remark.place)

    def play(session: StudySession) -> None:
        # The sheet is kept in the run, so that `lbf report` needs no file that may since have changed.
        session.details.update(
            sheet=Path(request.file).name,
            people={
                sitting.name: {column: [getattr(entry, column) for entry in sitting.entries] for column in KEPT_COLUMNS}
                for sitting in sorting.sittings
            },
            against_bots=[sitting.name for sitting in sorting.sittings if any(sitting.opponents)],
            candidates={bot: [player.name for player in rungs] for bot, rungs in request.candidates.items()},
            ignored=list(logbook.ignored),
            notes=[*logbook.notes, *sorting.notes],
            remarks=[[*remark.place, remark.column, remark.text] for remark in remarks],
        )
        usual: list[Order] = []
        fitting: list[Order] = []
        for sitting in sorting.sittings:
            config, deals, games = sitting.config, _deals(sitting), request.games_for(sitting)
            pair = request.seated(sitting, request.pair[0])
            usual.append(Order(sitting.name, config, pair, games, layouts=deals, traced=not usual))
            for player in (player for rungs in request.candidates.values() for player in rungs):
                name, pair = rung_name(sitting.name, player.name), request.seated(sitting, player)
                fitting.append(Order(name, config, pair, math.ceil(games / 2), FIT_STAGE, deals))
        session.expect(sum(order.games for order in usual + fitting))
        session.play(usual)
        session.play(fitting, "Fitting")

    # The rows are no part of the run's identity, so a sheet that has grown reuses the bots' games.
    stem = Path(request.file).stem
    name = stem if "playtest" in stem.lower() else f"{stem}-playtests"
    return Plan(name, play, [[config] for config in request.configs], FILES, identity=Path(request.file).name)


def _deals(sitting: Sitting) -> tuple[str, ...]:
    """The people's deals, as often as they played them, and random ones for the games that name none."""
    deals = [entry.layout for entry in sitting.entries]
    if not any(deals):
        return ()
    random.Random(0).shuffle(deals)
    deals = (deals if all(deals) else deals * max(_MOST_DEALS // len(deals), 1))[:_MOST_DEALS]
    fresh = iter(Dealing(sitting.config.board).sample(len(deals), seed=0))
    return tuple(deal or next(fresh) for deal in deals)
