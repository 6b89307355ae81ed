"""An outside opponent: OpenSpiel's own MCTS bot, with random rollouts, against one of this project's bots.

python -m benchmarks.openspiel_mcts --simulations 200 --games 40

Each deal is played twice, with the seats swapped.
"""

import argparse
import random
import sys

import joblib
import numpy as np
from open_spiel.python.algorithms import mcts  # type: ignore[import-untyped]

import sim
from sim.analysis.stats.intervals import score_interval
from sim.report.formatting import with_interval

EXPLORATION = 2.0  # as in OpenSpiel's examples


def play_game(options: argparse.Namespace, number: int) -> float:
    """The points of this project's bot: 1, 1/2 or 0."""
    from sim.openspiel import LittleBigFishGame  # here, so that each worker registers the game

    pair, seat = divmod(number, 2)
    chance = random.Random(f"{options.seed} deal {pair}")
    seed = random.Random(f"{options.seed} bots {number}").randrange(2**31)
    game = LittleBigFishGame({"config": options.config})
    ours = sim.bot(options.bot, game.config, seed)
    # The Python bot: pyspiel.MCTSBot crashes on games that are written in Python.
    dice = np.random.RandomState(seed)
    theirs = mcts.MCTSBot(
        game, EXPLORATION, options.simulations, mcts.RandomRolloutEvaluator(1, dice), random_state=dice
    )
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, weights = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(chance.choices(outcomes, weights)[0])
        elif state.position and state.current_player() == seat:
            state.apply_action(game.number_of(ours.choose(state.position)))
        else:
            state.apply_action(theirs.step(state))
    return float(state.returns()[seat] + 1) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--simulations", type=int, default=100, help="rollouts for each decision of MCTS")
    parser.add_argument("--games", type=int, default=20, help="an even number")
    parser.add_argument("--bot", default="tactician")
    parser.add_argument("--config", default="base")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=-1, help="default: all cores")
    options = parser.parse_args()
    if options.games < 2 or options.games % 2 or options.simulations < 2:
        parser.error("--games must be even, and it and --simulations at least 2")

    games = (joblib.delayed(play_game)(options, number) for number in range(options.games))
    points = np.zeros(options.games)
    for number, result in enumerate(joblib.Parallel(options.jobs, return_as="generator")(games)):
        points[number] = result
        print(f"game {number + 1} of {options.games}: {result:g}", file=sys.stderr)
    score = score_interval(points.sum(), np.square(points).sum(), options.games)
    won, drawn, lost = (int((points == result).sum()) for result in (1, 0.5, 0))
    print(
        f"{options.bot} against MCTS with {options.simulations} simulations, on {options.config}: "
        f"{with_interval('first_score', score)}; {won} won, {drawn} drawn, {lost} lost"
    )


if __name__ == "__main__":
    main()
