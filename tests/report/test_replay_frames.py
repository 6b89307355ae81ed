import json
import random

import pytest

import sim
from sim.config import change
from sim.report.html.art import space_art
from sim.report.html.replay_frames import make_frames
from sim.runner.replay import Recording
from tests.engine.positions import played, position
from tests.reference import Reference
from tests.variants import invented_variant


def frames_of(game, limit=1_500):
    return make_frames(game.config, Recording(game.layout, list(game.history), "draw", "turn_limit", game.turn), limit)


@pytest.mark.slow
@pytest.mark.parametrize("limit", [10, 1_500])
def test_the_frames_add_up_to_the_position_of_the_reference(limit):
    for seed in range(16):
        rng = random.Random(seed)
        game = sim.Game(change(invented_variant(rng), {"win.turn_limit": 5}), seed)
        while not game.outcome and len(game.history) < 80:
            game.play(rng.choice(game.legal_actions()))
        config, reference, done = game.config, Reference(game.config, game.layout), 0
        layers = {"spaces": {}, "fish": {}, "used": {}, "counts": {}}
        for frame in json.loads(json.dumps(frames_of(game, limit).frames)):
            played(reference, " ".join(game.history[done : frame["played"]]))
            done, currents = frame["played"], reference.currents
            for name, layer in layers.items():
                layers[name] = {key: value for key, value in (layer | frame.get(name, {})).items() if value is not None}
            kinds = {(at, kind) for at, kind in reference.spaces.items() if kind != "sea"}
            assert layers["spaces"] == {at: space_art(config, kind, currents.get(at)) for at, kind in kinds}
            assert layers["fish"] == {at: "-".join(fish) for at, fish in reference.fish.items()}
            assert set(layers["used"]) == {f"{at} {seat}" for seat, ats in reference.used_spaces.items() for at in ats}
            for seat, hand in reference.hands.items():
                held = [layers["counts"].get(f"{seat}-hand-{place}", 0) for place in range(len(config.tokens))]
                assert held == [hand[token] for token in config.tokens]
                assert layers["counts"][f"{seat}-owed"] == reference.steps_owed[seat]
        assert done == len(game.history)


def test_a_frame_marks_the_step_the_drift_and_the_rules_that_fired():
    rules = {"a": {"when": "step", "if": {"captured": True}, "do": ["score"]}, "b": {"when": "step", "do": ["score"]}}
    frame = frames_of(position("..../..../>>../....", "a1", "d4", "a1-a2", house_rules=rules)).frames[-1]
    assert [frame[mark] for mark in ("from", "to", "path", "fired")] == ["a1", "a2", ["b2", "c2"], [1]]


def test_a_badge_follows_its_fish_and_goes_with_the_mark():
    rule = {"when": "action", "uses": "once_per_player", "do": [{"mark": {"as": "shell"}}]}
    game = position(
        "..../..../..../....",
        "a1",
        "d4",
        "act:hide:a1 a1-a2 d4-d3 d3-d4 a2-a3 a3-a2",
        house_rules__hide=rule,
        marks__shell={"lasts": "turn"},
    )
    frames, badge = frames_of(game).frames[3:], f"badge-0-{ord('S')}-worn"
    assert [frame.get("badges") for frame in frames] == [
        {"a1 0": badge},
        {"a1 0": None, "a2 0": badge},
        None,
        None,
        {"a2 0": None, "a3 0": badge},
        {"a3 0": None},
    ]
    assert frames[0]["counts"] == {"first-spent-0": 1}


def test_a_long_game_keeps_its_beginning_and_its_end_and_says_so():
    game = position("..../..../..../....", "a1", "d4", "a1-a2 a2-a1 d4-d3 d3-d4 " * 100)
    cut = frames_of(game, limit=20)
    assert [frame["played"] for frame in cut.frames] == [*range(11), *range(392, 403)]
    assert cut.frames[11]["say"] == "The replay skips 382 actions here, and goes on in turn 196."
    assert (cut.opening, cut.left_out) == (2, 382)


def test_an_illegal_action_is_refused_also_in_the_part_left_out():
    game = position("..../..../..../....", "a1", "d4")
    actions = [*game.history, *("a1-a2 a2-a1 d4-d3 d3-d4 " * 5).split()]
    actions[11] = "a1-a2"
    with pytest.raises(sim.IllegalAction, match="'a1-a2' is not legal in turn 5"):
        make_frames(game.config, Recording(game.layout, actions, "draw", "turn_limit", 10), limit=4)
