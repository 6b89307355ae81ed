import pickle

import pytest

from sim.config import ConfigError

ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 99}x]\n" for n in range(1, 10))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("win:\n  capturs: 4", 2, "Did you mean 'captures'?"),
        ("win:\ncaptures: 4", 2, "'win.captures'"),
        ("tokens:\nfisherman: 4", 2, "'tokens.fisherman'"),
        ("win_captures: 4", 1, "'win.captures'"),
        ("win.min_fish.first: 2", 1, "same for both seats"),
        ("tokens: {fishermen: 0}", 1, "Did you mean 'fisherman'?"),
        ("board.layout: bleu red", 1, "Did you mean 'blue'?"),
        ("token_effects.shark: [hook_enemi]", 1, "Did you mean 'hook_enemy'?"),
        ("run.bots: [tactitian, random]", 1, "Did you mean 'tactician'?"),
        ("rules.birth: anywere", 1, "Did you mean 'anywhere'?"),
        ("bots.a.weights.captur: 1", 1, "Did you mean 'capture'?"),
        ("win:\n  captures: 4\n  Captures: 3", 3, "on line 2 and on line 3"),
        ("win:\n  captures: 4\nwin:\n  min_fish: 2", 3, "on line 1 and on line 3"),
        ("win.captures.first: 4\nwin: {captures: 3}", 2, "on line 1 and on line 2"),
        *((f"run.games: {typed}", 1, "ambiguous") for typed in ("10.000", "10,000", "10 000")),
        ("run: {games: 10,000}", 1, "ambiguous"),
        *((text, 1, "or 1 more") for text in ("tokens.spin: +1", "bots.a.weights.big: +1")),
        ("win:\n  tokens:\n    spin: 1", 2, "no indentation"),
        ("fish.supply.first.small: 5", 1, "fish.supply.small.first"),
        ("extends: [retail, shark]", 1, "one config"),
        ("bots.a.weights.big: 1.000", 1, "ambiguous"),
        ("bots.a.mistakes: 0,05", 1, "0.05"),
        ("bots.a.mistakes: 5%", 1, "0.05"),
        ("bots.a.mistakes: nan", 1, "not a number"),
        *((f"win.captures: {typed}", 1, "not a whole number") for typed in ("1:30", "yes", "4.5", "0x4", "null", "4²")),
        *(
            (f"{key}:", 1, "missing")
            for key in ("win.captures", "turn.opening_steps", "board.spare", "name", "extends")
        ),
        ("win.captures: [5, 4]", 1, "{first: 5, second: 4}"),
        ("turn.backtrack: 1", 1, "true or false"),
        ("board:\n  layout:\n    blue red\n    yellow green", 2, "fold"),
        ("board:\n  layout: blue red\n    yellow green", 2, "fold"),
        ("board:\n  layout: >\n    blue red\n    yellow green", 2, "fold"),
        ("board:\n  layout: 'blue red\n    yellow green'", 2, "fold"),
        ("board.layout:\n  - blue red\n    yellow green", 1, "fold"),
        ("board.tiles.a:\n  . .\n  . .", 1, "fold"),
        ("board.layout: [blue, red, yellow, green]", 1, "shape"),
        ("board.layout: blue red, yellow green", 1, "comma"),
        ("board.layout: |\n  blue red\n  green", 3, "ragged"),
        ("board.tiles.a: .../...", 1, "not square"),
        ("board.tiles.a: |\n  ..\n  .x", 3, "'x' is no kind of space"),
        ("board.tiles.a: ? . / . .", 1, "quotes"),
        ("board.tiles.blue: ../..", 1, "different sizes"),
        ("board.layout: blue@90 red", 1, "ignored"),
        ("board.layout: blue@0 red", 1, "ignored"),
        ("board.layout: blue@45 red", 1, "@90"),
        ("board:\n  spare: [red]\n  shuffle: no", 3, "never be dealt"),
        ("fish.start: 5", 1, "only 4 sea space(s) in the deal yellow@0 green@0/blue@0 red@0"),
        ("fish.supply.small: {second: 2}", 1, "the second player starts with 3 fish"),
        ("win.min_fish: 4", 1, "already lost"),
        *((text, 1, "too small") for text in ("turn.steps: 0", "win.captures: 0", "tokens.spin: -1", "fish.start: 0")),
        ("board: {tiles.a: ., layout: a a a a}", 1, "one row"),
        *((f"board.tiles: {{'{name}': .}}", 1, "name") for name in ("a b", "a@b", "a/b", "a,b", "a#b", "a:b", "a.b")),
        ("bots.Greedy: {mistakes: 0.1}", 1, "built-in"),
        ("bots.a: {kind: random, nodes: 5}", 1, "ignore"),
        ("bots.a: {kind: random, weights: {big: 5}}", 1, "ignore"),
        ("bots: [random, greedy]", 1, "run.bots"),
        ("run.bots: [random, random, random]", 1, "two seats"),
        ("tokens: none", 1, "keys with values"),
        ("version: 2", 1, "version 1"),
        ("name: Test #2", 1, "quotes"),
        ("name: [draft]", 1, "quotes"),
        ('name: "a\\eb"', 1, "control character"),
        ("description: Idea: more fish", 1, "quotes"),
        ('extends: "C:\\Users\\me.yaml"', 1, "backslash"),
        ("win:\n\tcaptures: 4", 2, "tab"),
        ("win:\n  captures:4", 2, "'captures: 4'"),
        ("win: {captures:4}", 1, "space"),
        ("win:\n  captures:4\n  min_fish: 2", 2, "space after the colon"),
        ("win:\n  captures = 4", 2, "'captures: 4'"),
        ("win:\n  - captures: 4", 1, "no dash"),
        ("win:\n    captures: 4\n  min_fish: 2", 3, "indent"),
        ("win: {captures: 4\nname: a", 1, "Close"),
        ("name: 'a\nwin.captures: 4", 1, "Close the quote"),
        ("```yaml\nname: a\n```", 1, "backticks"),
        ("name: a\n---\nname: b", 3, "second document"),
        ("name: !!python/object/apply:os.getcwd []", 1, "tag"),
        ("name: *star", 1, "quotes"),
        ("win: &a {captures: *a}", 1, "alias"),
        ("name: a\n\x00", 2, "U+0000"),
        ("win.captures: 4\nname: maré".encode("utf-16")[:-1], None, "cut short"),
        (b"{\\rtf1\\ansi win: 4}", None, "RTF"),
        (b"PK\x03\x04\x14\x00", None, "Word"),
    ],
)
def test_a_mistake_is_told_once_with_its_place(refusal, text, line, words):
    error = refusal(text)
    assert [problem.where.line for problem in error.problems] == [line]
    assert "mine.yaml" in str(error)
    assert words in str(error)


LIMITS = {
    "wide board": ("board.layout: " + "blue " * 9, "26 x 26"),
    "long row": ("board.layout: " + "blue " * 100_000, "26 x 26"),
    "many rows": ("board.layout: " + "blue/" * 100_000, "26 x 26"),
    "large face": ("board.tiles.a: " + "/".join(["." * 27] * 27), "26 x 26"),
    "tokens": ("tokens.spin: 100", "99"),
    "figures": ("fish.supply.big: 100", "99"),
    "kinds": ("token_effects:\n" + "".join(f"  t{n}: []\n" for n in range(12)), "16"),
    "effects": (f"token_effects.a: [{'grow, ' * 9}]", "8"),
    "steps": ("turn.steps: 21", "20"),
    "turns": ("win.turn_limit: 10001", "10,000"),
    "digits": ("run.seed: " + "9" * 500_000, "40 digits"),
    "exponent": ("run.games: 1e999", "1,000,000,000"),
    "spare": ("board.spare: " + "red " * 1000, "1,000"),
    "names": ("tokens:\n" + "".join(f"  t{n}: 1\n" for n in range(3000)), "2,000"),
    "file": ("#" * 1_000_001, "1 MB"),
    "aliases": (ALIAS_BOMB, "1 MB"),
    "long aliases": (f"a: &a {'x' * 400_000}\nb: [*a, *a]", "1 MB"),
    "nesting": ("win: " + "[" * 500_000, "20 levels"),
    "nesting by aliases": ("a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(30)), "20 levels"),
}


@pytest.mark.parametrize("case", LIMITS)
def test_a_limit_is_named(refusal, case):
    text, limit = LIMITS[case]
    message = str(refusal(text))
    assert f"limit of {limit}" in message
    assert len(message) < 600


def test_the_limits_themselves_are_allowed(read):
    config = read(
        f"board: {{tiles.a: ../.., layout: {'/'.join(['a ' * 13] * 13)}}}\n"
        "fish: {start: 26, supply.small: 99}\nturn.steps: 20\nwin.turn_limit: 10000\n"
        "token_effects:\n" + "".join(f"  t{n}: [{'grow, ' * 8}]\n" for n in range(11))
    )
    assert (config.board.width, config.board.height, len(config.tokens)) == (26, 26, 16)


def test_all_mistakes_are_told_at_once(refusal):
    error = refusal("tokens: {shark: 1}\nwin:\n  captures: many\n  min_fish: 4\ncolour: red", sets=["turn.steps=0"])
    assert [(problem.where.line, problem.key) for problem in error.problems] == [
        (1, "tokens.shark"),
        (3, "win.captures"),
        (4, "win.min_fish"),
        (5, "colour"),
        (None, "turn.steps"),
    ]
    assert "--set turn.steps=0" in str(error)


def test_errors_survive_pickling(refusal):
    for error in (ConfigError("plain"), refusal("a: 1\nb: 2")):
        copy = pickle.loads(pickle.dumps(error))
        assert (str(copy), copy.problems) == (str(error), error.problems)
