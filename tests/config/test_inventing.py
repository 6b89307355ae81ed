import pytest

from sim.config import ConfigError, change, differences, load, notes, parse_vary, rules_dict, to_dict, value_of
from sim.config.model import HouseRule, Space

RULE = "house_rules:\n  odd:\n    when: turn_start\n"
WALLS = "spaces.rock: {symbol: R, open_to: []}\nboard.layout: cage cage/cage cage\nboard.tiles.cage: .R./RRR/.R.\n"


def test_inventions_are_read_as_people_type_them(read):
    config = read("""
        Spaces:
          Sea-Weed: {Symbol: h, open to: [Medium, small, small], shelter: yes, uses: Once Per Player}
        board: {tiles: {red: ".h./V>^/.<."}, pinned: RED, turns: {Red: [180, 0]}}
        fish.start_as: {second: Medium}
        rules.kept tokens: [SPIN, fisherman]
        house rules:
          b: {when: Step, if: {on: sea weed, size: big, captured: no}, do: extra step}
          A: {when: turn-start, do: [score, score]}
    """)
    assert config.spaces == {"Sea-Weed": Space("H", ("small", "medium"), True, (), "once_per_player")}
    assert config.board.tiles["red"] == (".H.", "v>^", ".<.")
    assert (config.board.pinned, config.board.turns) == (("red",), {"red": (0, 180)})
    assert [config.fish.starting_sizes(seat) for seat in (0, 1)] == [("small",) * 3, ("medium", "small", "small")]
    assert config.rules.kept_tokens == ("fisherman", "spin")
    assert list(config.house_rules.items()) == [
        ("A", HouseRule("turn_start", {}, ("score", "score"))),
        ("b", HouseRule("step", {"captured": False, "size": ("big",), "on": "Sea-Weed"}, ("extra_step",))),
    ]
    assert (config.space_kinds["H"], config.space_kinds["v"]) == ("Sea-Weed", "current")


def test_a_hobbyists_spellings(read):
    config = read("spaces.coral reef: {symbol: C, open_to: all}\nboard.tiles.red: .\u2191./\u2190C\u2192/.\u2193.")
    assert config.spaces["coral_reef"].open_to == ("small", "medium", "big", "huge")
    assert config.board.tiles["red"] == (".^.", "<C>", ".v.")
    assert load("catch-up", sets=["house_rules.second wind=off"]).house_rules == {}


def test_keys_at_their_defaults_change_nothing():
    spelled_out = {
        "sizes": {"big.eats": ["big", "small", "medium"], "huge.cost": 1},
        "board": {"turns.red": [0, 90, 180, 270], "pinned": [], "wrap": False},
        "fish": {"start_as": [], "supply.huge": 0},
        "win.quiet_turns": None,
    }
    config = load("base", spelled_out)
    assert (config, config.is_invented, differences(config, load("base"))) == (load("base"), False, {})
    assert list(rules_dict(config)) == ["board", "fish", "rules", "token_effects", "tokens", "turn", "win"]
    assert "huge" not in str(to_dict(load("pearl")))


@pytest.mark.parametrize(
    "overrides",
    [
        {"turn.pie": True},
        {"fish.supply.huge.second": 1},
        {"sizes.small.wrecks": False},
        {"token_effects.spin": ["spin_all"]},
        {"board.tiles.red": ".../.>./..."},
        {"board.turns.red": [0]},
        {"house_rules.odd": {"when": "step", "do": []}},
    ],
)
def test_any_invention_is_a_new_game(overrides):
    config = load("base", overrides)
    assert config.is_invented
    assert rules_dict(config) != rules_dict(load("base"))


def test_what_is_inherited_merges_until_null_removes_it(read):
    def conditions(text):
        return read(f"extends: pearl\n{text}").house_rules["treasure"].conditions

    assert conditions("house_rules.Treasure.if.every: 3") == {"every": 3, "holds": "pearl"}
    assert conditions("house_rules.treasure.if.every: null") == {"holds": "pearl"}
    assert conditions("house_rules.treasure.if: {}") == conditions("house_rules.treasure.if: null") == {}
    assert conditions("house_rules:\n  treasure:") == {"every": 2, "holds": "pearl"}
    assert read("extends: pearl\nhouse_rules: {treasure: null}").house_rules == {}
    assert load("pearl", sets=["house_rules=null"]).house_rules == {}


def test_differences_name_a_whole_invention_or_its_changed_part():
    rule = "{when: turn_start, if: {behind_by: 2}, do: [extra_step]}"
    assert differences(load("catch-up"), load("retail")) == {"house_rules.second_wind": (None, rule)}
    assert differences(load("retail"), load("catch-up")) == {"house_rules.second_wind": (rule, None)}
    changed = load(load("catch-up"), {"house_rules.second_wind.if": {"behind_by": None, "every": 3}})
    assert differences(changed, load("catch-up")) == {
        "house_rules.second_wind.if.every": (None, 3),
        "house_rules.second_wind.if.behind_by": (2, None),
    }
    assert differences(load("base", sets=["fish.start_as.second=big"]), load("base")) == {
        "fish.start_as.second": ("[]", "[big]")
    }


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("house_rules.Treasure.if.every=null,1..2", (None, 1, 2)),
        ("house_rules.treasure.if.holds=Pearl,plankton,null", ("pearl", "plankton", None)),
        ("house_rules.treasure.do=[score],[score,end_turn]", ("[score]", "[score, end_turn]")),
        ("house_rules.treasure=on,off", ("{when: turn_start, if: {every: 2, holds: pearl}, do: [score]}", None)),
        ("house_rules.new=null,{when: step, do: grow}", (None, "{when: step, do: [grow]}")),
        ("sizes.big.cost=1,2", (1, 2)),
        ("sizes.small.eats=[],[medium,small]", ("[]", "[small, medium]")),
        ("spaces.pearl.shelter=yes,no", (True, False)),
        ("rules.kept_tokens=[],[Spin,fisherman]", ("[]", "[fisherman, spin]")),
        ("board.turns.blue=[180,0],null", ("[0, 180]", "[0, 90, 180, 270]")),
        ("fish.start_as=[big],{second: [medium]}", ("[big]", "{first: [], second: [medium]}")),
        ("win.quiet_turns=null,10", (None, 10)),
    ],
)
def test_each_varied_value_is_what_the_variant_then_has(text, values):
    config = load("pearl")
    (axis,) = parse_vary([text], config)
    assert axis.values == values
    assert tuple(value_of(change(config, {axis.key: value}), axis.key) for value in values) == values


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("house_rules.tresure.if.every=1,2", "Did you mean 'treasure'"),
        ("house_rules.tresure=on,off", "Did you mean 'treasure'"),
        ("house_rules.treasure=1,2", "neither on nor off"),
        ("house_rules.treasure.if=a", "whole section"),
        ("house_rules.treasure.if.holds=perl", "Did you mean 'pearl'"),
        ("sizes.big.eats=small,medium", "one list or several"),
    ],
)
def test_mistakes_in_vary(text, words):
    with pytest.raises(ConfigError, match=words):
        parse_vary([text], load("pearl"))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("spaces:\n  reef: {shelter: true}", 2, "has no 'symbol'"),
        ("spaces:\n  reef: {symbl: R}\nboard.tiles.red: .../.R./...", 2, "Did you mean 'symbol'"),
        ("spaces.reef.symbol: v", 1, "taken: it stands for a current"),
        ("spaces.reef.symbol: RF\nboard.tiles.red: .../.R./...", 1, "not one letter"),
        ("spaces:\n  a: {symbol: R}\n  b: {symbol: r}", 3, "both have the symbol R"),
        ("spaces:\n  Wreck: {symbol: R}", 2, "built-in kind"),
        ("spaces:\n" + "".join(f"  {c}: {{symbol: {c}}}\n" for c in "acdefghij"), 10, "limit of 8"),
        ("spaces.a: {symbol: A, effects: [draw, grow]}", 1, "only be the last"),
        ("spaces.a: {symbol: A, open_to: [tiny]}", 1, "unknown size 'tiny'"),
        ("board.tiles.red: |\n  ...\n  .q.\n  ...", 3, "{symbol: Q}"),
        ("board.tiles.red: >../.../...", 1, "begins with >"),
        ("token_effects.spin: [spin, draw]", 1, "cannot draw another"),
        ("sizes.big.cost: 0", 1, "the least is 1"),
        ("sizes.big.worth: 10", 1, "limit of 9"),
        ("spaces:\n  a/b: {symbol: R}\nboard.tiles.red: .../.R./...", 2, "cannot be a space's name"),
        ("extends: pearl\nspaces: null\nhouse_rules: null", 2, "tile 'red' has its letter"),
        ("extends: pearl\nspaces.pearl: off\nboard.tiles.red: .../.../...", 2, "'treasure' asks for it"),
        ("fish.start: [medium, small]", 1, "fish.start_as"),
        ("win.turns: 30", 1, "Did you mean 'turn_limit'"),
        ("house_rules:\n  - when: step", 1, "each one's name"),
        (RULE + "    do: [score 2]", 4, "[score, score]"),
        (RULE + "    do: [score]\n    if: [every: 2]", 5, "between braces"),
        (RULE + "    do: [score]\n    if: {turn: 2}", 5, "Did you mean 'from_turn'"),
        (RULE, 2, "has no 'do'"),
        (RULE + "    then: [score]", 4, "Did you mean 'do'"),
        (RULE + "    do: [grow]", 4, "no fish has stepped"),
        (RULE + "    do: [score]\n    if: {captured: false}", 5, "asks about a step"),
        (RULE + "    do: [score]\n    if: {holds: perl}", 5, "unknown kind of space"),
        (RULE + "    do: [score]\n    if: {every: 0}", 5, "the least is 1"),
        (RULE + "    do: [score]\n    if: {seat: first}\nturn.pie: true", 6, "is for one seat"),
        ("house_rules.odd: {when: capture, do: [grow]}", 1, "'if: {captured: true}'"),
        ("house_rules:\n" + "".join(f"  r{n}: {{when: step, do: []}}\n" for n in range(17)), 18, "limit of 16"),
        ("turn.pie: true\nwin.captures.second: 4", 2, "win.captures differs"),
        ("fish.start_as: {first: [big]}\nturn.pie: true", 2, "fish.start_as differs"),
        ("fish.start_as: [huge]", 1, "raise fish.supply.huge"),
        ("fish.start_as: [big, big, medium, medium]", 1, "lists 4 sizes"),
        ("fish.home_rows: 4", 1, "would overlap"),
        ("fish: {start: 5, home_rows: 2}", 1, "2 home rows have only 4 sea"),
        ("rules.kept_tokens: [spinn]", 1, "Did you mean 'spin'"),
        ("board.pinned: [rot]", 1, "unknown tile"),
        ("board.turns.rot: [0]", 1, "unknown tile"),
        ("board.turns.red: [45]", 1, "not a turn"),
        ("board.turns.red: []", 1, "no way to lie"),
        ("board.mirror: true\nboard.pinned: [red]", 2, "cannot have pinned"),
        ("board.layout: blue red\nboard.mirror: true", 2, "even number"),
        ("fish.start: 1\nboard: {tiles.a: ../.., layout: a}\nboard.wrap: true", 3, "needs 3 columns"),
        ("name: slow\nsizes.small.cost: 3\nfish.home_rows: 2", 2, "sizes.small.cost: no step is possible"),
        (WALLS + "fish.start: 4", 3, "walled in"),
    ],
)
def test_a_mistake_is_told_once_with_its_line_and_mend(refusal, text, line, words):
    (problem,) = refusal(text).problems
    assert (problem.where.line, bool(problem.mend)) == (line, True)
    assert words in str(problem)


@pytest.mark.parametrize(
    "text",
    [
        WALLS,  # three fish on four spaces, two of them side by side
        "sizes.small.cost: 3\nturn.opening_steps: 3",
        "sizes.small.cost: 3\nfish.start_as: [medium]",
        f"sizes.small.cost: 3\n{RULE}    do: [extra_step]",
    ],
)
def test_one_possible_step_makes_a_game(read, text):
    assert read(text).is_invented


def test_a_game_that_invents_nothing_may_be_stuck():
    board = {"tiles": {"a": "W./WW", "b": "WW/.W"}, "layout": "a/b", "rotate": False, "shuffle": False}
    config = load("base", {"board": board, "fish.start": 1, "rules.wrecks": "straight"})
    assert sum("has no step to begin with" in note for note in notes(config)) == 2


@pytest.mark.parametrize(
    ("key", "nearby"),
    [
        ("rules.players", "two players"),
        ("number_of_players", "two players"),
        ("rules.capture", "sizes.SIZE.eats"),
        ("fish.neutral", "hook_own"),
        ("neutral_fish", "hook_own"),
        ("rules.hidden_tokens", "rules.kept_tokens"),
        ("rules.secret", "rules.kept_tokens"),
        ("board.draft", "board.pinned"),
        ("board.exchange_tiles", "spin_all"),
    ],
)
def test_an_unsupported_idea_is_told_so(refusal, key, nearby):
    message = str(refusal(f"{key}: 3"))
    assert "is not supported" in message
    assert nearby in message
    assert "Did you mean" not in message


@pytest.mark.parametrize(
    "key", ["rules.weather", "rules.poison", "rules.stacking", "win.points", "fish.colour", "board.size"]
)
def test_no_unrelated_key_is_offered_as_a_spelling(refusal, key):
    assert "Did you mean" not in str(refusal(f"{key}: 3"))


def test_a_file_keeps_its_name_from_a_later_builtin(read):
    read("extends: pearl\nwin.captures: 3", name="pearl.yaml")
    config = read("extends: pearl")
    assert (config.win.captures.first, list(config.spaces)) == (3, ["pearl"])
    assert "not the built-in" in notes(config)[0]


def test_text_that_begins_like_an_anchor_is_kept(read):
    assert read("description: &foo idea").description == "&foo idea"
    assert read("name: &both idea\ndescription: *both").description == "idea"
