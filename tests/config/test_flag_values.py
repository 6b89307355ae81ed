import re

import pytest

from sim.config import ConfigError, change, load, number, parse_vary, suggest, value_of, whole_number


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("win.captures=4", "win.captures", 4),
        ("'Win.Captures = 4'", "win.captures", 4),
        ("win.captures.second=4", "win.captures", "{first: 5, second: 4}"),
        ("win.captures={first: 3}", "win.captures.first", 3),
        ("win={min_fish: 2}", "win.min_fish", 2),
        ("board.layout=red blue / green green", "board.layout", "red blue/green green"),
        ("board.tiles.blue=. ? . / ? ? ? / . ? .", "board.tiles.blue", ".?./???/.?."),
        ("token_effects.shark=[hook_enemy,end_turn]", "token_effects.shark", "[hook_enemy, end_turn]"),
        ("name=[a]: #1 = b", "name", "[a]: #1 = b"),
        ("run.bots=random,child", "run.bots.second", "child"),
    ],
)
def test_set(text, key, value):
    assert value_of(load(sets=[text]), key) == value


@pytest.mark.parametrize(
    ("sets", "words"),
    [
        (["win.captures"], "win.captures=4"),
        (["win.captures="], "win.captures=4"),
        (["run.games=10,000"], "ambiguous"),
        (["win.captures=4", "win.captures=3"], "twice, also in --set win.captures=4"),
        (["extends=retail"], "only a file"),
        (["board.spare=[red"], "Close"),
        (["win=4"], "captures"),
    ],
)
def test_set_refuses(sets, words):
    with pytest.raises(ConfigError, match=re.escape(words)) as caught:
        load(sets=sets)
    assert str(caught.value).startswith("--set")


@pytest.mark.parametrize("value", [True, 4.5, None, [4], float("nan"), object(), pytest.param(10**5000, id="huge")])
def test_python_values_meet_the_same_checks(value):
    with pytest.raises(ConfigError, match=r"win\.captures"):
        change(load("base"), {"win": {"captures": value}})


def test_a_mapping_that_holds_itself_is_refused():
    overrides = {}
    overrides["win"] = overrides
    with pytest.raises(ConfigError, match="nesting"):
        load("base", overrides)


@pytest.mark.parametrize(
    ("text", "key", "values"),
    [
        ("Tokens.Spin=0..2", "tokens.spin", (0, 1, 2)),
        ("win.captures=1,3..5", "win.captures", (1, 3, 4, 5)),
        ("win.turn-limit=10..50:20", "win.turn_limit", (10, 30, 50)),
        ("win.turn_limit=50,100,200", "win.turn_limit", (50, 100, 200)),
        ("win.turn_limit=1, 500", "win.turn_limit", (1, 500)),
        ("win.captures.second=3,4", "win.captures.second", (3, 4)),
        ("win.captures=4,{second: 3}", "win.captures", (4, "{first: 5, second: 3}")),
        ("turn.opening_steps=null,1", "turn.opening_steps", (None, 1)),
        ("turn.backtrack=yes,off", "turn.backtrack", (True, False)),
        ("rules.birth=Same Tile,anywhere", "rules.birth", ("same_tile", "anywhere")),
        ("board.layout=Red red / red red, blue red", "board.layout", ("red red/red red", "blue red")),
        ("board.tiles.red=.../.p./...,.?./???/.?.", "board.tiles.red", (".../.P./...", ".?./???/.?.")),
        ("board.spare=[],[red,blue]", "board.spare", ("[]", "[red, blue]")),
        ("token_effects.blank=[grow,spin],[]", "token_effects.blank", ("[grow, spin]", "[]")),
    ],
)
def test_vary(text, key, values):
    base = load("base")
    assert parse_vary([text], base) == [(key, values)]
    assert tuple(value_of(change(base, {key: value}), key) for value in values) == values


def test_vary_leaves_values_that_make_no_game_to_the_sweep():
    assert parse_vary(["win.captures=0..1", "fish.start=100"], load("base")) == [
        ("win.captures", (0, 1)),
        ("fish.start", (100,)),
    ]


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["win.capturs=1"], "Did you mean 'captures'?"),
        (["tokens.shark=1"], "unknown token"),
        (["board.layout=bleu red"], "Did you mean 'blue'?"),
        (["run.seed=1,2"], "not a rule"),
        (["win=1"], "section"),
        (["win.captures=1,2", "win.captures.first=3"], "varied twice"),
        (["win.captures=1..3,2"], "given twice"),
        (["win.turn_limit=10,000"], "ambiguous"),
        (["win.turn_limit=100..1,500"], "ambiguous"),
        (["win.captures=5..3"], "backwards"),
        (["win.captures=1...3"], "dots"),
        (["win.captures=1-3"], "0..4"),
        (["win.captures=1..3:0"], "step"),
        (["win.captures=1,,2"], "missing"),
        (["win.captures=1.."], "missing"),
        (["win.captures=2.5"], "not a whole number"),
        (["turn.backtrack=0..1"], "true or false"),
        (["token_effects.blank=grow,spin"], "brackets"),
        (["win.turn_limit=1..99999999999999999999"], "5,000"),
        (["tokens.spin=0..99", "tokens.birth=0..99"], "5,000"),
    ],
)
def test_vary_refuses(texts, words):
    with pytest.raises(ConfigError, match=re.escape(words)):
        parse_vary(texts, load("base"))


def test_numbers_of_flags():
    assert whole_number("10_000", "--games", 1, 10**9) == whole_number("1e4", "--games", 1, 10**9) == 10000
    assert number(".005", "--precision", 0, 1) == 0.005
    with pytest.raises(ConfigError, match=r"--games: '10\.000' is ambiguous"):
        whole_number("10.000", "--games", 1, 10**9)
    with pytest.raises(ConfigError, match="--precision: '2' is past the limit of 1"):
        number("2", "--precision", 0, 1)


def test_suggest():
    assert suggest("Trns", ["turns", "margin"]) == "Did you mean 'turns'?"
    assert suggest("x", ["turns", "margin"]) == "Choose from: turns, margin."
