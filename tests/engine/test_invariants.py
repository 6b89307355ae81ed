import os
import random
import subprocess
import sys

import numpy as np
import pytest

import sim
from sim.config import change
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.game import internals
from tests.engine.invariants import play_checked
from tests.support import ROOT
from tests.variants import composed_variant, invented_variant, plain_variant


def play_at_random(config, seed):
    rng = random.Random(seed)
    play_checked(config, seed, lambda game: rng.choice(game.legal_actions()))


def short(config):
    return change(config, {"win.turn_limit": min(config.win.turn_limit, 60 // max(config.turn.steps))})


@pytest.mark.parametrize("seed", range(1000, 1060))
def test_random_play_conserves_figures_and_tokens_and_ends(seed):
    variant = plain_variant if seed < 1012 else invented_variant if seed < 1040 else composed_variant
    play_at_random(sim.load(("base", "retail")[seed % 2]) if seed < 1004 else short(variant(random.Random(seed))), seed)


def play_everything():
    """The engine, the bots and the game loop."""
    rules, position, *_ = internals(sim.Game("base"))
    with pytest.raises(IndexError):  # the checks are on
        list_actions(rules, *position, ALL_STEPS, np.empty(1, np.int64))
    for seed in range(4000, 4120):
        config = short((plain_variant, invented_variant, composed_variant)[(seed % 5 + 1) // 2](random.Random(seed)))
        play_at_random(config, seed)
        searcher = change(config, {"bots.brief": {"kind": "expert", "nodes": 300}})
        for bots in (("random", "greedy"), ("tactician", "brief")):
            assert len(sim.simulate(searcher, 2, seed, bots, jobs=1)) == 2


@pytest.mark.slow
def test_no_kernel_reaches_outside_an_array():
    """Kernels with bounds checks are compiled and cached apart from the others."""
    code = "from tests.engine.test_invariants import play_everything; play_everything()"
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=checked, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
