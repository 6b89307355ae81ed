import io

import pytest
from rich.console import Console

import sim
from sim.config import layout_text
from sim.report.narration import play_and_narrate
from sim.report.terminal.board_text import BoardView, plain_board
from sim.report.terminal.replay_text import replay_text
from sim.runner.replay import Recording
from tests.engine.positions import position
from tests.recorded import recorded

RECORD = recorded("games")[0].values[0]


def shown(game, encoding="utf-8", **options):
    page = io.TextIOWrapper(io.BytesIO(), encoding)
    Console(file=page, width=80, legacy_windows=False, **options).print(BoardView(game))
    page.seek(0)
    return page.read()


def test_the_board_shows_all_that_a_player_needs():
    game = position("../P.", "b1", "d4", "b1-a1", board__layout="t t/t t", rules__plankton="once_per_player")
    lines = plain_board(game, [play_and_narrate(game, "a1-a2")]).splitlines()
    rows = {line[1]: line[3:30].replace("|", " | ").split() for line in lines if line[1:2].isdigit() and line[3] == "|"}
    assert rows == {
        "4": ["|", ".", ".", "|", ".", "2S", "|"],
        "3": ["|", "P", ".", "|", "P", ".", "|"],
        "2": ["|", "[1M]", ".", "|", ".", ".", "|"],
        "1": ["|", "[p1]", ".", "|", "P", ".", "|"],
    }
    assert lines[0].split()[:4] == ["a", "b", "c", "d"]
    for fact in ("captures: 0 of 5", "6 small, 3 medium, 2 big", "plankton used: a1", "Pile: empty", "move: a1-a2"):
        assert any(fact in line for line in lines)


def test_the_board_shows_what_is_invented():
    game = position(
        "..../H.X./>?.v/....",
        "a1",
        "d4",
        "a1-a2 draw:x b2-c2 c2-c3 c3-b3",
        "grow",
        spaces={"weed": {"symbol": "H"}, "pearl": {"symbol": "X", "uses": "once", "effects": ["slow_enemy"]}},
        fish__supply__huge=1,
        fish__start_as=["huge"],
        rules__kept_tokens=["x"],
        turn__steps=5,
        board__wrap=True,
    )
    text = plain_board(game)
    rows = [line[4:28].split() for line in text.splitlines() if line[1:2].isdigit() and line[3] == "|"]
    assert rows == [[".", ".", ".", "2H"], ["H", "1H", "xx", "."], [">", "?", ".", "v"], ["."] * 4]
    for fact in ("hand: 1 x", "next turn: 1 step fewer", "pearl used: c3", "0 huge", "edges are joined"):
        assert fact in text
    for entry in ("1S 1M 1B 1H", "H weed", "X pearl", "^ > v < current", "xx pearl used up"):
        assert entry in text
    assert max(map(len, text.splitlines())) <= 80
    assert "huge" not in plain_board(sim.Game("base"))


@pytest.mark.parametrize(("size", "tiles"), [(1, 26), (2, 13), (13, 2), (26, 1), (3, 3), (3, 6), (3, 8), (2, 1)])
def test_every_board_fits_80_columns_whole(size, tiles):
    side = size * tiles
    corner = f"{chr(ord('a') + side - 1)}{side}"
    game = position("/".join(["." * size] * size), "a1", corner, board__layout=[["t"] * tiles] * tiles)
    lines = shown(game).splitlines()
    rows = [line[: line.rindex("│")] for line in lines if "│" in line and line[1].isdigit()]
    assert max(map(len, lines)) <= 80
    assert sum(row.count(".") for row in rows) == side * side - 2
    assert ("2S" in rows[0], "1S" in rows[-1]) == (True, True)


def test_colour_and_lines_only_where_the_console_has_them():
    game = sim.Game(sim.load("base", {"token_effects.maré": [], "tokens.maré": 1}))
    assert "\x1b[" in shown(game, force_terminal=True, color_system="standard")
    assert "1 maré" in shown(game)
    plain = shown(game, "ascii", color_system=None)
    assert ("+---" in plain, "1 mar?" in plain, "\x1b" in plain) == (True, True, False)


def test_a_replay_tells_every_action_under_its_turn():
    config = sim.load("base", RECORD["overrides"])
    recording = Recording(layout_text(config.board.layout), *(RECORD[key] for key in Recording._fields[1:5]))
    text = replay_text("[bold]Game 0[/] :fish:", config, ("greedy", "random"), recording)
    lines = text.splitlines()
    assert lines[:2] == ["[bold]Game 0[/] :fish:", "Bots: greedy first and random second."]
    assert [line.split()[0] for line in lines if line.startswith("  ") and line[2] != " "] == RECORD["actions"]
    turns = [f"Turn {turn}: {'first' if turn % 2 else 'second'} player" for turn in range(1, RECORD["turns"] + 1)]
    assert [line for line in lines if line.startswith(("Turn", "Set-up"))] == ["Set-up", *turns]
    assert lines[-1].startswith(f"Result after {RECORD['turns']} turns: The {RECORD['winner']} player wins")
    assert "captures: 5 of 5" in text
    assert text.isascii()
    assert max(map(len, lines)) <= 80


def test_a_replay_of_an_invented_game_tells_its_rules_and_follows_a_swap():
    record = recorded("games-invented")[0].values[0]
    config = sim.load("base", record["overrides"])
    recording = Recording(layout_text(config.board.layout), *(record[key] for key in Recording._fields[1:5]))
    text = replay_text("Game 0", config, ("greedy", "random"), recording)
    assert text.index("- House rule gale: after each of your steps") < text.index("Set-up")
    headings = [line for line in text.splitlines() if line.startswith("Turn")]
    assert headings[:3] == ["Turn 1: first player", "Turn 2: first player", "Turn 3: second player"]
    assert max(map(len, text.splitlines())) <= 80
