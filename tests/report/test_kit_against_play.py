"""What the kit prints, held against what the engine does."""

import random
import re
from collections import Counter

import pytest

import sim
from sim.config import builtin_names, load, parse_layout
from sim.report.kit.components import components
from sim.report.kit.rules_sheet import paragraphs
from sim.report.rulebook import all_rules
from tests.engine.positions import played, position
from tests.reference.game import Reference
from tests.report.kit_reader import SEATS, read_rules
from tests.variants import composed_variant, random_variant

SURPRISE = "..../..../?.../...."
TWO_TILES = {"board__layout": "t t"}


def printed(config):
    """The rules sheet, with the tiles' pictures as the rulebook spells them out."""
    sheet = [re.sub(r" \(In the box: .*", "", each.text) for each in paragraphs(config, False, [])]
    faces = [rule.text for rule in all_rules(config) if rule.is_drawn]
    return "\n".join([line for line in sheet if not line.startswith("The tile ")] + faces)


def play_by_the_sheet(config, seed, most_actions):
    """The slow reference plays the rules as they were read from the sheet, and the engine plays the config."""
    text, game, rng = printed(config), sim.Game(config, seed), random.Random(seed)
    table = Reference(read_rules(text, game.layout), game.layout)
    never = re.search(r"No fish ever grows( to [^.]*|)\.", text)
    for _ in range(most_actions):
        assert table.legal_actions() == sorted(game.legal_actions())
        assert (table.fish, table.captures, table.turn) == (game.fish, game.captures, game.turn)
        assert table.outcome == game.outcome
        if game.outcome:
            break
        action = rng.choice(game.legal_actions())
        table.play(action)
        game.play(action)
        for growth in (event for event in game.events if event.kind == "grew"):
            assert not never or (never[1] and growth.size not in never[1])
    return game


@pytest.mark.parametrize("name", builtin_names())
def test_each_built_in_can_be_played_to_its_end_from_its_sheet(name):
    assert play_by_the_sheet(load(name), 1, 2_000).outcome


@pytest.mark.slow
def test_so_can_random_variants():
    for seed in range(40):
        play_by_the_sheet(random_variant(random.Random(seed)), seed, 80)


@pytest.mark.slow
def test_and_random_variants_with_marks_actions_and_a_die():
    for seed in range(60):
        play_by_the_sheet(composed_variant(random.Random(seed)), seed, 80)


@pytest.mark.parametrize(
    ("name", "overrides"),
    [
        ("pearl", {}),
        ("big-board", {}),
        ("second-edition", {}),
        ("second-edition", {"board.shuffle": False, "board.rotate": False}),
    ],
)
def test_the_engine_deals_as_the_sheet_says(name, overrides):
    config = load(name, overrides)
    text = printed(config)
    written = re.findall(r"(\w+)(?: \(.*?\))?", re.search(r"second player's side: (.*)\.", text)[1])
    box = Counter(written + re.findall(r"The spare tiles: (\w+)", text))
    deals = [[each for row in parse_layout(sim.Game(config, seed).layout) for each in row] for seed in range(30)]
    half = len(written) // 2 if "Only the first player's half" in text else 0
    is_shuffled, is_turned = "Shuffle " in text, "Turn each tile" in text
    assert {tile for deal in deals for tile, _ in deal} == set(box)
    for deal in deals:
        assert deal[:half] == [(tile, (degrees + 180) % 360) for tile, degrees in deal[::-1][:half]]
        assert Counter(tile for tile, _ in deal[half:]) <= box
        assert Counter(tile for tile, _ in deal) <= components(config).tiles
    for place, tile in enumerate(written):
        stays = not is_shuffled or f"But {tile} stays in place" in text
        assert ({deal[place].tile for deal in deals} == {tile}) == stays
        turns = {each.degrees for deal in deals for each in deal[half:] if each.tile == tile}
        assert (len(turns) > 1) == (is_turned and f"the tile {tile} is never turned" not in text)


def test_the_end_is_checked_after_a_capture_and_after_a_whole_list():
    won = position("?../.../...", "a1", "b3 c3", "a1-a2 a2-b2 b3-a3 draw:x c3-c2", "", win__captures=1, tokens__x=2)
    sheet = printed(won.config)
    assert "right after a step's capture: if so, the game is over and the space does nothing" in sheet
    assert played(won, "b2-a2 a2-a3").outcome == ("first", "captures")
    assert won.pile == {"x": 1}

    assert "but never between two of its effects" in sheet
    assert position(SURPRISE, "a1", "d4", "a1-a2 draw:x", "score lose_score", win__captures=1).outcome is None
    rules = {"a": {"when": "step", "do": ["score"]}, "b": {"when": "step", "do": ["lose_score"]}}
    between = position(SURPRISE, "a1", "d4", "a1-b1", win__captures=1, house_rules=rules)
    assert "each time that a space, a token or a house rule has done all" in printed(between.config)
    assert between.outcome == ("first", "captures")


def test_the_tile_is_the_one_where_the_fish_arrived_even_after_it_moves():
    pool = {"symbol": "O", "effects": ["teleport", "birth"]}
    game = position(".../O../...", "c1", "a3", "c1-c2 c2-d2 move:a2", spaces__pool=pool, **TWO_TILES)
    assert "the one where it arrived, not the one that it came from" in printed(game.config)
    assert "even if the fish is moved or lost" in printed(game.config)
    assert {action[6] for action in game.legal_actions()} == set("def")


def test_a_house_rule_has_the_tile_that_the_fish_is_on_by_then():
    pool, rule = {"symbol": "O", "effects": ["teleport"]}, {"when": "step", "if": {"on": "pool"}, "do": ["birth"]}
    game = position(".../O../...", "d1", "a3", "d1-d2 move:a2", spaces__pool=pool, house_rules__r=rule, **TWO_TILES)
    assert "the one that the fish is on when that rule begins" in printed(game.config)
    assert {action[6] for action in game.legal_actions()} == set("abc")


def test_no_house_rule_follows_a_step_that_cost_the_fish():
    rule = {"when": "step", "do": ["score"]}
    game = position(SURPRISE, "a1 b1", "d4", "a1-a2 draw:x", "hook_own", house_rules__r=rule)
    assert "if the fish is still on the board, you count one capture" in printed(game.config)
    assert game.captures["first"] == 0
    assert played(game, "b1-c1").captures["first"] == 1


@pytest.mark.parametrize(
    ("overrides", "grows"), [({}, False), ({"fish__supply__huge": 2}, True), ({"rules__lost_figures": "return"}, True)]
)
def test_a_fish_is_said_to_grow_to_huge_only_if_such_a_figure_can_be_free(overrides, grows):
    """The first player's huge fish is hooked, and then their big one steps on plankton."""
    settings = {"fish__start_as": ["huge", "big"], "fish__supply__huge": 1} | overrides
    game = position("..../..../?P../....", "a1 b1 c1", "c4 d4", "a1-a2 draw:x b1-b2", "hook_own", **settings)
    assert game.fish["b2"].size == ("huge" if grows else "big")
    text = printed(game.config)
    assert ("big to huge" in text, "No fish ever grows to huge." in text) == (grows, not grows)


def test_markers_and_tracks_that_are_kept_as_the_sheet_says_show_what_the_engine_holds():
    config = load(
        "retail",
        {
            "board.tiles.red": ".P./XBY/.?.",
            "spaces.mud": {"symbol": "X", "effects": ["slow_enemy"], "uses": "once_per_player"},
            "spaces.oyster": {"symbol": "Y", "effects": ["shrink"], "uses": "once"},
            "house_rules.tide": {"when": "turn_start", "if": {"every": 3}, "do": ["slow_enemy"]},
            "tokens.spin": 0,
            "turn.pie": True,
            "win.quiet_turns": 12,
        },
    )
    text, parts, ends = printed(config), components(config), set()
    own = re.findall(r"When your fish (\w+) on an? (\w+) space, put your own", text)
    shared = re.findall(r"When a fish (\w+) on an? (\w+) space, put", text)
    quiet_limit = int(re.search(r"otherwise add 1\. At (\d+) the game stops", text)[1])
    period = int(re.search(r"after (\d+) comes 1 again", text)[1])
    assert re.search("exchange your markers, .* tracks of (.*), whatever", text)[1] == "captures and owed steps"
    for seed in range(8):
        game, rng = sim.Game(config, seed), random.Random(seed)
        markers, owed, cycle = {seat: set() for seat in SEATS}, dict.fromkeys(SEATS, 0), dict.fromkeys(SEATS, 0)
        turn, quiet, has_captured = 0, 0, False
        while not game.outcome:
            game.play(rng.choice(game.legal_actions()))
            events = game.events
            for event, after in zip(events, [*events[1:], None], strict=True):
                if event.kind == "arrived":
                    deeds = {("arrives", event.name), ("grows" if after and after.kind == "grew" else "", event.name)}
                    for seat in SEATS if deeds & {*shared} else [event.seat] * bool(deeds & {*own}):
                        markers[seat].add(event.space)
                elif event.kind == "slowed":
                    owed[event.seat] += 1
                elif (event.kind, event.name) == ("pie", "swap"):
                    markers, owed = ({"first": each["second"], "second": each["first"]} for each in (markers, owed))
                elif event.kind == "turn":
                    quiet, has_captured = 0 if has_captured or not turn else quiet + 1, False
                    assert quiet < quiet_limit
                    assert event.amount == max(2 - owed[event.seat], 0)
                    turn, owed[event.seat], cycle[event.seat] = turn + 1, 0, cycle[event.seat] % period + 1
                    assert (cycle[event.seat] == period) == bool(after and after.kind == "fired")
                has_captured |= event.kind == "captured"
            assert (turn, owed) == (game.turn, game.steps_owed)
            assert markers == {seat: set(spaces) for seat, spaces in game.used_spaces.items()}
        assert game.outcome.reason != "quiet" or (quiet + 1, has_captured) == (quiet_limit, False)
        for seat in SEATS:
            laid = Counter(game.spaces[space] for space in markers[seat])
            assert all(count <= parts.markers[kind, seat] + parts.markers[kind, ""] for kind, count in laid.items())
        ends.add(game.outcome.reason)
    assert "quiet" in ends
    assert [track.name for track in parts.tracks] == [
        "turn",
        "captures",
        "quiet turns",
        "owed steps",
        "own turns in 3s",
    ]
