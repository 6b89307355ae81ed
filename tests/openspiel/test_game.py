import copy
import pickle
import random
import subprocess
import sys
from collections import Counter
from importlib import import_module

import numpy as np
import pytest

from sim.config import change, to_yaml
from tests.reference import Reference
from tests.support import ROOT, need
from tests.variants import composed_variant, invented_variant

TOKENS = """\
token_effects: {storm: [spin, hook_own, extra_step, birth], maré: [shrink, score, end_turn]}
tokens: {storm: 3, maré: 2}
rules: {fisherman_takes: choice, empty_pile: reshuffle}
turn: {backtrack: false}
board: {layout: "blue red green/yellow green red", spare: [blue]}
win: {turn_limit: 30, captures: 2}
"""
INVENTED = """\
spaces: {pool: {symbol: O, effects: [shrink_enemy, jump, draw], uses: once}}
board: {tiles: {red: ".O./P>O/.?.", blue: ".O./?WP/.^."}, mirror: true, turns: {red: [0, 180]}}
fish: {supply: {huge: 2}, start_as: [huge, big]}
rules: {kept_tokens: [spin], growth: optional}
turn: {pie: true}
house_rules: {tide: {when: turn_start, if: {every: 3}, do: [slow_enemy, spin]}}
win: {turn_limit: 20}
"""


@pytest.fixture
def pyspiel():
    need("pyspiel", "openspiel")
    import_module("sim.openspiel")
    return import_module("pyspiel")


@pytest.fixture
def game_of(pyspiel, tmp_path):
    def load(text):
        (tmp_path / "variant.yaml").write_text(text, "utf-8")
        return pyspiel.load_game("little_big_fish", {"config": str(tmp_path / "variant.yaml")})

    return load


def play(state, *texts):
    for text in texts:
        state.apply_action(state.string_to_action(text))
    return state


def chances(state):
    return {state.action_to_string(action): chance for action, chance in state.chance_outcomes()}


def deals(state, chance=1.0):
    if state.position:
        return Counter({state.position.layout: chance})
    return sum((deals(state.child(action), chance * part) for action, part in state.chance_outcomes()), Counter())


def dealt(pyspiel):
    state = pyspiel.load_game("little_big_fish").new_initial_state()
    return play(state, "deal:blue@0", "deal:red@0", "deal:yellow@0", "deal:green@0")


@pytest.mark.parametrize("config", ["base", "retail", TOKENS, INVENTED], ids=["base", "retail", "tokens", "invented"])
def test_passes_openspiels_own_checks(pyspiel, game_of, config):
    game = game_of(config) if ":" in config else pyspiel.load_game(f"little_big_fish(config={config})")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert game.config.name == ("variant" if ":" in config else config)


def beside_the_reference(game, rng):
    """Plays a random game, and yields each position with the reference's."""
    state = game.new_initial_state()
    while not state.position:
        state.apply_action(rng.choice(state.legal_actions()))
    reference = Reference(game.config, state.position.layout)
    while reference.to_move:
        assert state.current_player() == {"first": 0, "second": 1, "chance": -1}[reference.to_move]
        assert sorted(map(state.action_to_string, state.legal_actions())) == reference.legal_actions()
        assert max(state.legal_actions()) < game.num_distinct_actions()
        assert not state.is_chance_node() or chances(state) == reference.chances()
        action = rng.choice(reference.legal_actions())
        reference.play(action)
        yield play(state, action), reference
    assert state.returns() == {"first": [1, -1], "second": [-1, 1], "draw": [0, 0]}[reference.outcome[0]]
    drawn = sum(action.startswith("draw:") for action in state.position.history)
    assert max(len(state.position.history) - drawn, drawn + game.dealing.places) <= game.max_game_length()


def test_plays_the_game_of_the_reference(game_of):
    game, rng = game_of(TOKENS), random.Random(1)
    assert {list(beside_the_reference(game, rng))[-1][0].returns()[0] for _ in range(12)} == {-1, 0, 1}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "more_verbs"), [(invented_variant, set()), (composed_variant, {"act", "roll", "pass"})]
)
def test_plays_random_invented_games(game_of, variant, more_verbs):
    verbs = set()
    for seed in range(43):
        rng = random.Random(seed)
        config = change(variant(rng), {"win.turn_limit": 6})
        *_, (state, _) = beside_the_reference(game_of(to_yaml(config)), rng)
        assert len(state.observation_tensor(0)) == state.get_game().observation_tensor_size()
        verbs |= {action.partition(":")[0] for action in state.position.history if ":" in action or action == "pass"}
    assert verbs == {"place", "draw", "hook", "spin", "pick", "move", "grow", "pie", "use"} | more_verbs


def test_the_observation_shows_what_is_invented(game_of):
    game, rng, lit = game_of(INVENTED), random.Random(2), set()
    observer = game.make_py_observer()
    for state, reference in (each for _ in range(6) for each in beside_the_reference(game, rng)):
        observer.set_from(state, 0)
        planes = [{f"{'abcdef'[x]}{y + 1}" for y, x in np.argwhere(plane)} for plane in observer.dict["board"]]
        expected = [
            *(
                {at for at, flow in reference.currents.items() if flow == way}
                for way in ("up", "right", "down", "left")
            ),
            {at for at, kind in reference.spaces.items() if kind == "pool"},
            *({at for at, fish in reference.fish.items() if fish == (seat, "huge")} for seat in ("first", "second")),
        ]
        assert (planes[11:13], planes[16:23]) == (list(reference.used_spaces.values()), expected)
        held = [hand["spin"] for hand in reference.hands.values()]
        belongings = [*held, *(supply["huge"] for supply in reference.supply.values()), *reference.steps_owed.values()]
        assert observer.dict["counts"][-7:].tolist() == [*belongings, reference.swapped]
        lit |= {at for at, value in enumerate([*expected, *belongings, reference.swapped]) if value}
    assert lit == set(range(14))


def test_every_tile_and_turn_left_is_equally_likely(pyspiel):
    state = play(pyspiel.load_game("little_big_fish").new_initial_state(), "deal:red@90")
    left = [f"deal:{tile}@{degrees}" for tile in ("blue", "green", "yellow") for degrees in (0, 90, 180, 270)]
    assert chances(state) == dict.fromkeys(left, 1 / 12)


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("{layout: red@90/blue, shuffle: false, rotate: false}", {"red@90/blue@0": 1}),
        (
            "{layout: red@90/blue, spare: [blue], rotate: false}",
            {"red@90/blue@0": 1 / 3, "blue@0/red@90": 1 / 3, "blue@0/blue@0": 1 / 3},
        ),
        (
            "{layout: red/blue, shuffle: false}",
            {f"red@{top}/blue@{bottom}": 1 / 16 for top in range(0, 360, 90) for bottom in range(0, 360, 90)},
        ),
        (
            "{layout: red/blue, mirror: true, turns: {red: [90], blue: [0, 180]}}",
            {"red@270/red@90": 1 / 2, "blue@180/blue@0": 1 / 4, "blue@0/blue@180": 1 / 4},
        ),
        (
            "{layout: red/blue, spare: [green], pinned: [blue], rotate: false}",
            {"red@0/blue@0": 1 / 2, "green@0/blue@0": 1 / 2},
        ),
    ],
)
def test_deals_follow_the_config(game_of, board, expected):
    assert deals(game_of(f"board: {board}\nfish: {{start: 1}}").new_initial_state()) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["plain", "a,b=c", "draft (2", "[x] 50%2C é)", "12"])
def test_a_game_and_its_states_can_be_copied_whatever_the_path(pyspiel, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / f"{name}.yaml").write_text("extends: retail\nwin: {captures: 2}")
    game = pyspiel.load_game("little_big_fish", {"config": name})
    state = game.new_initial_state()
    state.apply_action(state.legal_actions()[0])
    text = pyspiel.serialize_game_and_state(game, state)
    for twin in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state), pyspiel.deserialize_game_and_state(text)[1]):
        assert (twin.history(), twin.legal_actions()) == (state.history(), state.legal_actions())
    assert pyspiel.load_game(str(game)).config == game.config
    file.unlink()
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert (twin.config, str(twin)) == (game.config, str(game))
        assert twin.new_initial_state().child(state.history()[0]).legal_actions() == state.legal_actions()


def test_clones_and_pickles_are_independent(pyspiel):
    state = play(dealt(pyspiel), "place:a1")
    for twin in (state.clone(), pickle.loads(pickle.dumps(state))):
        assert play(twin, "place:c1").position.history == ("place:a1", "place:c1")
        assert state.position.history == ("place:a1",)


def test_the_observation_shows_terrain_and_fish(pyspiel):
    state = play(dealt(pyspiel), "place:c1")
    planes = np.reshape(state.observation_tensor(0)[: 16 * 36], (16, 6, 6))
    wrecks = {(0, 1), (2, 1), (1, 5), (2, 4), (3, 1), (4, 1), (4, 3), (4, 5)}
    assert set(map(tuple, np.argwhere(planes[1]).tolist())) == wrecks
    assert np.argwhere(planes[5:]).tolist() == [[0, 0, 2]]
    assert "'small': 5" in state.observation_string(1)


def test_says_which_extra_is_missing():
    code = "import sys; sys.modules['pyspiel'] = None; import sim.openspiel"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert 'ImportError: sim.openspiel needs OpenSpiel: pip install "little-big-fish-sim[openspiel]"' in run.stderr
