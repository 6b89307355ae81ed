"""What OpenSpiel shows of random games. Run by release 1.0, this records tests/data/release-1.0/openspiel.npz."""

import random
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import numpy as np

CONFIGS = {
    "base": "extends: base",
    "retail": "extends: retail",
    "tokens": """\
token_effects:
  storm: [spin, hook_own, extra_step, birth]
  maré: [shrink, spin, score, end_turn]
  net: [hook_enemy, birth]
tokens: {storm: 3, maré: 2, net: 2}
rules: {fisherman_takes: drawer, empty_pile: reshuffle}
turn: {backtrack: false, steps: 3}
board: {layout: "blue red green/yellow green red", spare: [blue]}
win: {turn_limit: 12, captures: 3}
""",
}
GAMES = 6


def seen(name, folder):
    """The game's sizes, and for each position its legal actions and its tensor."""
    import_module("sim.openspiel")
    file = Path(folder, f"{name}-variant.yaml")
    file.write_text(CONFIGS[name], "utf-8")
    game, rng = import_module("pyspiel").load_game("little_big_fish", {"config": str(file)}), random.Random(1)
    numbers, tensors = [game.num_distinct_actions(), game.max_chance_outcomes(), game.max_game_length()], []
    for _ in range(GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            legal = state.legal_actions()
            numbers += legal
            state.apply_action(legal[int(rng.random() * len(legal))])
            tensors.append(state.observation_tensor(0))
    return {f"{name}-numbers": np.array(numbers, np.int32), f"{name}-tensors": np.array(tensors, np.float32)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        np.savez_compressed(sys.argv[1], **{key: each for name in CONFIGS for key, each in seen(name, scratch).items()})
