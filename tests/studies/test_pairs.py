"""Modules in studies: `--pairs`, and `--vary modules=`."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import sim
from sim.config import ConfigError, load, rules_dict
from sim.studies.compare.request import CompareRequest

# Neither half does anything alone but lengthen the pile, and together they hand the first player the game.
PLANTED = {
    "sign": "token_effects.sign: []\ntokens.sign: 1\n",
    "prize": "spaces.gold: {symbol: G, effects: []}\nboard.tiles.red: 'GP./WBW/.?.'\n",
}
MODULES = {
    # The first player needs 2 captures, or gains 1 in turn 1 and every 50th. With both, one capture wins.
    "goal": "win.captures.first: 2\n",
    "gift": "house_rules.gift: {when: turn_start, if: {seat: first, every: 2}, do: [score]}\n",
    "late": "win.turn_limit: 300\n",
    "other-goal": "win.captures.first: 3\n",
}
QUICK = {"bots": "greedy", "jobs": 1, "quiet": True}


@pytest.fixture(autouse=True)
def _modules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in MODULES.items():
        Path(f"{name}.yaml").write_text(f"extends: retail\n{text}")
