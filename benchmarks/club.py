"""The learned bots: strength, speed, stalls, calibration, and whether two clubs agree.

python -m benchmarks.club strength variants speed calibration deals training pressing
"""

import argparse
import statistics
import time
from dataclasses import replace

import numpy as np
import pandas as pd

import sim
from benchmarks.speed import measure
from sim.analysis.ratings import cross_table
from sim.analysis.summary import estimate
from sim.bots.players import Player
from sim.bots.position_analysis.action_values import chances_along
from sim.config import BUILTIN_BOTS, Dealing, with_deal
from sim.engine.encode import encode_rules
from sim.runner.chunks import action_texts, play_chunk
from sim.runner.frames import games_frame
from sim.runner.match import Chunk, Match
from sim.runner.training.schedule import Schedule
from sim.runner.training.trainer import Trainer
from sim.runner.warmup import warm_up_training
from sim.runner.workers.pool import Pool

BOXED = ("base", "retail")
BUILT_IN = ("currents", "hiding-places", "whale", "pearl", "catch-up", "pie-rule", "pocket-tokens", "big-board")
BUILT_IN += ("nets", "king-fish", "splitting")
# No choice in the learning was made by looking at these.
UNSEEN = {
    "race": {
        "house_rules.home": {"when": "step", "if": {"far_row": True, "size": ["big"]}, "do": ["score", "shrink"]},
        "sizes.medium.moves": "diagonal",
        "board.wrap": True,
    },
    "shoal": {"rules.ganging_up": True, "turn.steps": 3, "sizes.big.cost": 2, "rules.lost_figures": "return"},
    "springs": {
        "spaces.spring": {"symbol": "J", "effects": ["jump"]},
        "spaces.feast": {"symbol": "F", "effects": ["grow", "end_turn"], "uses": "once_per_player"},
        "board.tiles": {"yellow": ".J./BP?/.W.", "blue": ".?./BWF/.J."},
    },
}
TELEPORTS = {
    "whirlpools": {
        "spaces.whirlpool": {"symbol": "O", "effects": ["teleport"]},
        "spaces.kelp": {"symbol": "K", "effects": ["slow_enemy"], "uses": "once_per_player"},
        "board.tiles": {"red": ".O./WBW/.K.", "green": ".W./BPO/.?.", "blue": ".K./BWP/.W."},
        "rules.growth": "optional",
    },
}


def duel(config: sim.Config, bot: str, opponent: str, games: int) -> None:
    played = [sim.simulate(config, games, bots=seats) for seats in ((bot, opponent), (opponent, bot))]
    table = cross_table({(each["first_bot"][0], each["second_bot"][0]): each for each in played})
    (row,) = table[table["bot"] == bot].to_records()
    print(f"{config.name}: {bot} against {opponent} {row.score:.1%} ({row.low:.1%} to {row.high:.1%})", flush=True)


def strength() -> None:
    for config in map(sim.load, BOXED):
        duel(config, "club", "tactician", 2_000)
        duel(config, "club", "expert", 500)
        duel(config, "master", "expert", 500)
        stalls = estimate(sim.simulate(config, 4_000, bots="club"), "turn_limit_rate")
        print(f"{config.name}: the club stalls in {stalls.value:.1%} ({stalls.low:.1%} to {stalls.high:.1%})")


def variants() -> None:
    invented = [sim.load("retail", {"name": name, **overrides}) for name, overrides in (UNSEEN | TELEPORTS).items()]
    for config in (*invented, *map(sim.load, BUILT_IN)):
        duel(config, "club", "expert", 300)


def speed() -> None:
    counts = {"tactician": 2_000, "club": 1_000, "expert": 40, "master": 40}
    for config in map(sim.load, BOXED):
        sim.simulate(config, 1, bots="club")
        rounds = [{bot: measure(config, bot, games) for bot, games in counts.items()} for _ in range(3)]
        for bot in counts:
            games, actions = (statistics.median(rates) for rates in zip(*(each[bot] for each in rounds), strict=True))
            print(f"{config.name}: {bot} {games:,.0f} games/s, {actions:,.0f} actions/s on one core")


def calibration() -> None:
    """What the members together expect at each step, against what the first player then scored."""
    for config in map(sim.load, BOXED):
        club = Trainer().ready(Player("club", BUILTIN_BOTS["club"]), [config])
        match, rules = Match(config, (club, club), 1), encode_rules(config)
        played, rows = play_chunk(Chunk(match, range(1_000)), trace_all=True), []
        for game in games_frame(config.name, config, ("club", "club"), [played]).itertuples():
            actions = action_texts(match, rules, played.events[played.events["game"] == game.game])
            score = {"first": 1, "draw": 0.5, "second": 0}[game.winner]
            rows += [(chance, score) for chance in chances_along(club.ensemble, config, game.layout, actions)[:-1]]
        table = pd.DataFrame(rows, columns=["expected", "scored"])
        bins = table.groupby(pd.cut(table["expected"], np.linspace(0, 1, 11)), observed=True)
        gap = np.average((bins.mean()["expected"] - bins.mean()["scored"]).abs(), weights=bins.size())
        print(f"{config.name}: mean gap {gap:.1%}\n{bins.mean().round(3).to_string(index=False)}")


def deals() -> None:
    config, pool, scores = sim.load("retail"), Pool(None, print), []
    dealt = [with_deal(config, layout) for layout in Dealing(config.board).sample(30, 1)]
    for seed in (1, 2):
        club = Trainer(print).ready(Player("club", replace(BUILTIN_BOTS["club"], training_seed=seed)), [config])
        scores.append([])
        for deal in dealt:
            chunks = sorted(pool.play([Chunk(Match(deal, (club, club), seed), range(1_000))]), key=lambda it: it.start)
            scores[-1].append(estimate(games_frame("deal", deal, ("club", "club"), chunks), "first_score"))
    values = [[each.value for each in club] for club in scores]
    apart = sum(abs(a.value - b.value) > np.hypot(a.half_width, b.half_width) for a, b in zip(*scores, strict=True))
    print(f"Two clubs on 30 deals: correlation {np.corrcoef(values)[0, 1]:.2f}; {apart} differ beyond their intervals")


def training() -> None:
    warm_up_training()
    started = time.process_time()
    exam = Trainer(pool=Pool(1, print)).train(Schedule.of([sim.load("whale")], BUILTIN_BOTS["club"])).exams[-1]
    print(f"Training for whale: {time.process_time() - started:.0f} s on one core; won {exam.wins} of {exam.games}")


def pressing() -> None:
    """`master` against one that never presses, and what it would score if it pressed without a limit."""
    bots = {"patient": {"kind": "master", "pressing": 0}, "restless": {"kind": "master", "pressing": 100}}
    for bot in ("master", "restless"):
        duel(sim.load("base", {"bots": bots}), bot, "patient", 150)


PARTS = {part.__name__: part for part in (strength, variants, speed, calibration, deals, training, pressing)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    for name in parser.parse_args().parts:
        PARTS[name]()
