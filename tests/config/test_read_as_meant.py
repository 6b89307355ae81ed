import codecs

import pytest

from sim.config import BUILTIN_BOTS, PerSeat, differences, load
from sim.config.errors import printable
from sim.config.reading.decoding import decode

CLEAN = "name: maré\nboard:\n  layout: |\n    red blue\n    green yellow\nwin:\n  captures: 4\n"


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", " \t\n", "\n\t\n", "\u00a0\n", "\u2028")),
        CLEAN.replace("\n", "\n# a comment\n"),
        CLEAN.replace("\n", "\n\t# a comment\n"),
        CLEAN.rstrip(),
        CLEAN + "\x1a",
        "\ufeff\ufeff" + CLEAN,
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(": ", ":\t"),
        CLEAN.replace("win", "\u200bwin"),
        CLEAN.replace("maré", "\u201cmaré\u201d").replace("4", "\u20184\u2019"),
        "%YAML 1.2\n---\n" + CLEAN + "...\n---\n",
        "".join(f"    {line}\n" for line in CLEAN.splitlines()),
        '{\n\t"name": "mar\\u00e9",\n\t"board":{"layout":"red blue\\ngreen yellow"},\n\t"win": {"captures":4}\n}',
    ],
)
def test_how_a_file_was_saved_makes_no_difference(read, saved):
    config = read(saved)
    assert config.name == "maré"
    assert differences(config, load("base")) == {
        "board.layout": ("blue red/yellow green", "red blue/green yellow"),
        "win.captures": (5, 4),
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_short_files_read_exactly(encoding):
    for word in ("é", "Zoë", "½-½", "€5", "Œuf", "Ñu", "\u201cx\u201d", "Straße…"):
        for text in (f"name: {word}", f"name: {word}\n", f"winner\r\n{word}", f"a;b;c\n{word};Þór;{word}\n"):
            assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        *((f"win: {{captures: {n}}}", {"win.captures": 4}) for n in ('"4"', "4.0", "04", "!!int 4", "' 4 '")),
        ("win: {turn_limit: 010}", {"win.turn_limit": 10}),
        ("win: {turn_limit: 10_000}", {"win.turn_limit": 10000}),
        ("WIN:\n  Min-Fish: 2\n  turn limit: 9", {"win.min_fish": 2, "win.turn_limit": 9}),
        ("rules: {plankton: Once Per Player}", {"rules.plankton": "once_per_player"}),
        ("rules.spin: \uff4fwn_tile", {"rules.spin": "own_tile"}),
        ("tokens: {Fisherman: 3}", {"tokens.fisherman": 3}),
        *((f"rules.fisherman_scores: {word}", {"rules.fisherman_scores": True}) for word in ("true", "Yes", "ON")),
        *((f"turn.backtrack: {word}", {"turn.backtrack": False}) for word in ("False", "no", "off")),
        *((text, {}) for text in ("", "# nothing\n", "---\n", "win:", "win: ~", "win: {}", "version: 1")),
        ("turn.opening_steps: ~", {}),
        ("win.captures: 4\nwin: {min_fish: 2}", {"win.captures": 4, "win.min_fish": 2}),
        ("win.captures: {Second: 4}", {"win.captures.second": 4}),
        ("fish:\n  supply.big.first: 1", {"fish.supply.big.first": 1}),
        ("token_effects.blank: Hook Enemy, end-turn", {"token_effects.blank": "[hook_enemy, end_turn]"}),
        ("board.spare: red", {"board.spare": "[red]"}),
        ("win.captures: &n 4\ntokens.spin: *n", {"win.captures": 4, "tokens.spin": 4}),
        (
            "fish.supply.big: &a {first: 1, second: 3}\nwin.captures: {<<: *a, Second: 5}",
            {"fish.supply.big.first": 1, "fish.supply.big.second": 3, "win.captures.first": 1},
        ),
    ],
)
def test_settings(read, text, changed):
    assert {key: new for key, (_, new) in differences(read(text), load("base")).items()} == changed


@pytest.mark.parametrize(
    "face",
    [
        "?../BWP/.?.",
        "'? . . / b w p / . ? .'",
        "['?..', BWP, '.?.']",
        "\n  - ? . .\n  - B W P\n  - . ? .",
        "[['?', ., .], [B, W, P], [., '?', .]]",
        "|  # mine\n  ? . .  # top\n  # middle\n  B W P\n\n  . ? .",
        "|-\n  ?\t.\t.\n  B\tW\tP\n  .\t?\t.",
        "'? . .\n\n  B W P\n\n  . ? .\n\n  '",
    ],
)
def test_faces(read, face):
    assert read(f"board.tiles.blue: {face}").board.tiles["blue"] == ("?..", "BWP", ".?.")


@pytest.mark.parametrize(
    "layout",
    [
        "red blue@90 / green green",
        "Red BLUE @ 90/green green/",
        "[red blue@90, green green]",
        "[[red, blue@90], [green, green]]",
        "\n  - red blue@90\n  - green green",
    ],
)
def test_layouts(read, layout):
    board = read(f"board.rotate: no\nboard.layout: {layout}").board
    assert board.layout == ((("red", 0), ("blue", 90)), (("green", 0), ("green", 0)))


@pytest.mark.parametrize("name", ["no", "2024", "1.10", "null", "Ação", "a#1", "12:30", "=1+1", "<b>"])
def test_a_name_is_text(read, name):
    assert read(f"name: {name} # a comment").name == name


def test_tiles_may_have_any_plain_name(read):
    board = read("board:\n  tiles: {on: ../.., 1: ../.., Maré: ../..}\n  layout: on 1 mare\u0301").board
    assert [placed.tile for placed in board.layout[0]] == ["on", "1", "Maré"]


def test_a_seat_that_is_not_named_keeps_what_it_inherits(read):
    read("win.captures: {first: 7, second: 6}", name="parent.yaml")
    assert read("extends: parent.yaml\nwin.captures: {second: 2}").win.captures == PerSeat(7, 2)


@pytest.mark.parametrize(
    ("typed", "bots"),
    [
        ("Random", ("random", "random")),
        ("[child]", ("child", "child")),
        ("random, child", ("random", "child")),
        ("{second: child}", ("club", "child")),
        ("[My Plugin, greedy]", ("my_plugin", "greedy")),
    ],
)
def test_seated_bots(read, typed, bots):
    assert read(f"run.bots: {typed}", plugin_bots=["my_plugin"]).run.bots == bots


def test_own_bots_start_from_their_kind(read):
    bots = read("bots:\n  kid: {kind: child, weights: {capture: 1.125}}\n  plain: {}\n  quick: {nodes: 50}").bots
    assert (bots["kid"].kind, bots["kid"].mistakes) == (BUILTIN_BOTS["child"].kind, BUILTIN_BOTS["child"].mistakes)
    assert (bots["kid"].weights.capture, bots["kid"].weights.big) == (1.125, BUILTIN_BOTS["child"].weights.big)
    assert bots["plain"] == BUILTIN_BOTS["tactician"]
    assert bots["quick"].nodes == 50


def test_any_emoji_is_shown_as_itself_and_a_stray_joiner_is_spelled_out():
    assert (
        printable("\U0001fae8 \U0001f469\u200d\U0001f52c a\u200db") == "\U0001fae8 \U0001f469\u200d\U0001f52c a\\u200db"
    )
