import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.proportion import proportion_confint

import sim
from sim.analysis.summary import usage
from sim.config.ceilings import ceilings
from tests.analysis.synthetic import table


def test_usage_matches_a_hand_count():
    counts = {("space", "NA"): [0, 3, 1, 0], ("token", "1"): [0, 0, 0, 0], ("hand", "1"): pd.array([2, None, 4, None])}
    found = usage(table("fsfs"), pd.DataFrame(counts))
    assert found[["variant", "kind", "name", "per_game", "share", "n"]].to_numpy().tolist() == [
        ["base", "space", "NA", 1, 0.5, 4],
        ["base", "token", "1", 0, 0, 4],
        ["base", "hand", "1", 3, 1, 2],
    ]
    assert found.loc[0, ["share_low", "share_high"]].tolist() == pytest.approx(
        proportion_confint(2, 4, method="wilson")
    )
    assert (found["per_game_low"] >= 0).all() and (found["per_game_high"] > found["per_game"]).all()


def test_a_token_is_not_drawn_more_often_than_the_pile_has_it():
    games = table("fsfs")
    games.attrs["ceilings"] = ceilings(sim.load("retail"))
    found = usage(games, pd.DataFrame({("token", "spin"): [2, 2, 2, 0], ("space", "spin"): [2, 2, 2, 0]}))
    assert found["per_game_high"][0] == 2 < found["per_game_high"][1]


def test_uses_must_be_those_of_the_games():
    with pytest.raises(ValueError, match="2 games, but uses for 3"):
        usage(table("fs"), pd.DataFrame({("token", "spin"): np.zeros(3)}))
