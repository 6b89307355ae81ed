"""Recording, saving and resuming games, and the costliest moves."""

import csv
import errno
import io
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import sim
from sim.bots.players import find_player
from sim.play import record
from sim.play.costly_moves import costliest_moves
from sim.play.saving import SaveFiles, read_saved, resumed
from sim.play.session import Session
from sim.playtest_sheets import read_sheet
from tests.support import page_text, table

TINY = "name: =tiny\nboard: {tiles: {t: ..../..../..../....}, layout: t}\nfish.start: 1\n"
MOVES = ["place:a1", "place:a4", "a1-a2", "a2-a3", "a4-a3"]
RECORD = Path(record.RECORD_FILE)
PLAY = "play tiny.yaml --bots human,human --seed 3 --no-review"


@pytest.fixture
def typing(lbf, monkeypatch):
    Path("tiny.yaml").write_text(TINY)

    def run(line, *typed, status=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(typed).encode()), "utf-8"))
        return lbf(line, status=status)

    return run


@pytest.fixture
def finished(typing):
    """A finished game by these rules."""

    def finish(**changes):
        return Session(sim.load("tiny.yaml", changes), (None, None), 3, actions=MOVES)

    return finish


def refuse(*_, **__):
    raise PermissionError(errno.EACCES, "Permission denied")


def played_out(config, choose, players=(None, None), seed=1):
    session = Session(config, players, seed)
    while list(session.advance()) or session.waits_for:
        if session.waits_for:
            session.act(choose(session.game))
    return session


def test_a_finished_game_is_recorded_and_replayed_without_its_config(typing, lbf):
    typing(PLAY, *MOVES[:3], "quit")
    typing(f"{PLAY} --no-record", *MOVES)
    assert not Path(record.RECORD_FILE).exists()
    typing(PLAY, *MOVES)
    assert "Recorded as game 2" in typing(PLAY, *MOVES).out
    entry = read_sheet(record.RECORD_FILE).entries[1]
    assert (entry.variant, entry.winner, entry.reason, entry.turns) == ("=tiny", "second", "wipeout", 2)
    assert (entry.first_captures, entry.second_captures, entry.first_bot, entry.minutes) == (0, 1, None, None)
    assert ",'=tiny," in Path(record.RECORD_FILE).read_text("utf-8")
    Path("tiny.yaml").unlink()
    assert json.loads(lbf(f"replay {record.RECORD_FILE} 2 --format json").out)["actions"] == MOVES
    assert "The second player wins" in lbf(f"replay {record.RECORD_FILE} 1").out
    assert "no game with the number 3" in lbf(f"replay {record.RECORD_FILE} 3", status=2).err


@pytest.mark.parametrize(
    ("encoding", "mark", "separator", "end", "last"),
    [
        ("utf-8", "\ufeff", ",", "\n", "\n"),
        ("utf-8", "", ",", "\r\n", ""),
        ("utf-8", "sep=;\r\n", ";", "\r\n", "\r\n"),
        ("cp1252", "", ";", "\r\n", "\r\n"),
        ("utf-16-le", "\ufeff", "\t", "\r\n", "\r\n"),
        ("utf-16-be", "\ufeff", ",", "\r", ""),
    ],
)
def test_a_record_that_a_spreadsheet_saved_grows_in_its_own_way(encoding, mark, separator, end, last, finished):
    record.append_game(RECORD, finished())
    edited = table(".", "played-games").drop(columns="date").assign(game=7, notes="très bien,\n=voilà").iloc[:, ::-1]
    text = edited.to_csv(sep=separator, index=False, lineterminator=end, quoting=csv.QUOTE_ALL).removesuffix(end)
    RECORD.write_bytes(before := (mark + text + last).encode(encoding))
    assert record.append_game(RECORD, finished(name="marée"), minutes=12.5) == 8
    assert RECORD.read_bytes().startswith(before)
    added = RECORD.read_bytes()[len(before) :].decode(encoding)
    assert (added.endswith(end), added.count(end)) == (True, 1 if last else 2)
    row = dict(zip(edited.columns, next(csv.reader([added.strip(end)], delimiter=separator)), strict=True))
    assert (row["variant"], row["notes"], row["minutes"]) == ("marée", "", "12,5" if separator == ";" else "12.5")
    assert record.played_game(RECORD, 8).recording.actions == MOVES


def test_moves_that_were_edited_are_not_replayed(finished, lbf):
    record.append_game(RECORD, finished())
    RECORD.write_bytes(RECORD.read_bytes().replace(b" a4-a3", b""))
    assert "row 2: column moves" in lbf(f"replay {RECORD} 1", status=2).err


def test_games_that_end_at_once_all_get_a_row_and_a_number(finished):
    session = finished()
    with ThreadPoolExecutor(8) as threads:  # they share only the file lock, as processes do
        numbers = list(threads.map(lambda _: record.append_game(RECORD, session), range(16)))
    assert sorted(numbers) == table(".", "played-games")["game"].tolist() == list(range(1, 17))


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda text: b"winner\nfirst\n", "no record of lbf play"),
        (lambda text: text.replace(",rules", ",other").encode(), "heading rules"),
        (lambda text: text.encode() + bytes(3), "not a text file"),
        (lambda text: text.replace("date", "journée").encode("cp1252"), "UTF-8"),
    ],
)
def test_a_file_that_cannot_take_the_game_is_left_and_one_beside_it_grows(damage, told, finished, typing):
    record.append_game(RECORD, finished())
    RECORD.write_bytes(before := damage(RECORD.read_text("utf-8-sig")))
    play = f"{PLAY} --set name=小魚"
    assert told in typing(f"{play} --record {RECORD}", status=2).err
    assert told in typing(play, "quit").err
    for number in (1, 2):
        assert f"game {number} of played-games-2.csv" in typing(play, *MOVES).out
    assert (RECORD.read_bytes(), table(".", "played-games-2")["variant"].tolist()) == (before, ["小魚"] * 2)


@pytest.mark.parametrize(("limit", "most"), [("MOST_GAMES", lambda: 1), ("MOST_BYTES", lambda: RECORD.stat().st_size)])
def test_a_record_never_outgrows_what_can_be_read(limit, most, finished, monkeypatch):
    record.append_game(RECORD, finished())
    monkeypatch.setattr(record, limit, most())
    assert record.record_game(RECORD, finished())[:2] == (Path("played-games-2.csv"), 1)


def test_no_game_begins_where_it_could_not_be_kept(typing, monkeypatch):
    monkeypatch.setattr(record, "check_writable", refuse)
    refused = typing(PLAY, *MOVES, status=2)
    assert (refused.out, "--no-record" in refused.err) == ("", True)
    assert "second player wins" in typing(f"{PLAY} --no-record", *MOVES).out


def test_a_disk_that_fails_during_the_game_leaves_the_record_whole_and_the_game_on_the_screen(typing, monkeypatch):
    typing(PLAY, *MOVES)
    before = RECORD.read_bytes()
    monkeypatch.setattr(os, "fsync", refuse)
    shown = typing(PLAY, *MOVES, status=3).out
    assert RECORD.read_bytes() == before
    Path("copied.csv").write_text("\n".join(shown.splitlines()[-2:]), "utf-8")
    assert record.played_game(Path("copied.csv"), 1).recording.actions == MOVES


def test_a_save_replaces_only_the_games_own(typing):
    def moves(name):
        return read_saved(Path(f"{name}.json"))["actions"]

    typing(PLAY, *MOVES[:2], "save", MOVES[2], "save", "save mine", "quit")
    assert "--resume saved-tiny-3-2.json" in typing(PLAY, "place:b1", "save", "place:b4", "save", "quit").out
    assert "--resume mine-2.json" in typing(PLAY, "place:c1", "save mine", "quit").out
    assert (moves("saved-tiny-3"), moves("mine")) == (MOVES[:3], MOVES[:3])
    assert (moves("saved-tiny-3-2"), moves("mine-2")) == (["place:b1", "place:b4"], ["place:c1"])

    one, other = SaveFiles(), SaveFiles()
    for saves in (one, other):
        saves.read(Path("saved-tiny-3.json"))
    for saves, move in [(one, "a2-a3"), (other, "a2-b2")]:
        saves.write(Session(sim.load("tiny.yaml"), (None, None), 3, actions=[*MOVES[:3], move]))
    assert (moves("saved-tiny-3")[-1], moves("saved-tiny-3-3")[-1]) == ("a2-a3", "a2-b2")


def test_a_save_that_is_finished_twice_is_pointed_out(typing):
    typing(f"{PLAY} --set win.captures=4", *MOVES)  # the same moves under other rules are another game
    typing(PLAY, *MOVES[:3], "save", "quit")
    resume = "play --resume saved-tiny-3.json --no-review"
    assert "finished before" not in typing(resume, *MOVES[3:]).err
    assert "game 2 of played-games.csv" in typing(resume, "quit").err
    assert typing(resume, "a2-a1", "a4-a3", "a3-a2", "a1-a2").err.count("game 2 of played-games.csv") == 2


def test_a_saved_game_goes_on_and_is_recorded_whole(typing):
    Path("other.json").write_text("{}")
    out = typing(PLAY, *MOVES[:3], "save", "save other", "quit").out
    assert ("--resume other-2.json" in out, Path("other.json").read_text()) == (True, "{}")
    assert "lbf play --resume saved-tiny-3.json" in out
    Path("tiny.yaml").unlink()
    typing("play --resume saved-tiny-3.json --no-review", MOVES[3], "SAVE", MOVES[4])
    assert read_sheet(record.RECORD_FILE).entries[0].moves.split() == MOVES
    assert len(resumed(read_saved(Path("saved-tiny-3.json"))).log) == 4
    assert "its own rules" in typing("play retail --resume saved-tiny-3.json", status=2).err
    assert "not a saved game" in typing("play --resume other.json", status=2).err


@pytest.mark.slow
def test_playtests_reads_the_record_with_each_games_own_rules(lbf):
    for seed, captures in enumerate((2, 2, 3)):
        config = sim.load("retail", {"win.captures": captures})
        players = None, find_player("greedy", config, {})
        session = played_out(config, sim.bot("greedy", config).choose, players, seed)
        record.append_game(Path(record.RECORD_FILE), session, minutes=5)
    out = lbf(f"playtests {record.RECORD_FILE} --bots greedy --games 20 --jobs 1 --out here").out
    games = table("here", "people").query("metric == 'first_score'").set_index("variant")["n"]
    assert games.to_dict() == {"retail [human vs greedy]": 2, "retail (2) [human vs greedy]": 1}
    assert ("no verdict on the seats" in out, "turn takes is not known" in page_text("here")) == (True, True)
    assert "contradiction" not in out


@pytest.mark.slow
def test_a_win_that_was_passed_up_is_the_costliest_move():
    config = sim.load("retail")
    bot, passed = sim.bot("tactician", config), []

    def wins(game, action):
        after = game.copy()
        after.play(action)
        return after.outcome and after.outcome.winner == game.to_move

    def choose(game):
        """Plays well, but passes up the first win that it is offered while the opponent is one capture short."""
        winning = [action for action in game.legal_actions() if wins(game, action)]
        if winning and not passed and game.steps_left == 1 and min(game.captures.values()) == 4:
            passed.append((game.turn, game.to_move, winning))
            return next(action for action in game.legal_actions() if action not in winning)
        return bot.choose(game)

    session = next(each for seed in range(60) if (each := played_out(config, choose, seed=seed)) and passed)
    ((turn, seat, winning),) = passed
    slips = costliest_moves(session)
    (slip,) = (each for each in slips if each.turn == turn and each.better in winning)
    assert (slip.seat, slip.before > 0.99) == (seat, True)
    costs = [each.cost for each in slips if each.seat == seat]
    assert costs == sorted(costs, reverse=True)


@pytest.mark.slow
def test_the_command_names_only_the_persons_moves(typing):
    out = typing("play retail --bots tactician,human --seed 1", *["1"] * 400).out
    named = out.partition("Your costliest moves")[2]
    assert (named.count("second player:"), "first player" in named) == (3, False)
