"""Recording, saving and resuming games, and the costliest moves."""

import io
import json
from pathlib import Path

import pytest

import sim
from sim.bots.players import find_player
from sim.disk import FileInUse
from sim.play import record
from sim.play.hindsight import costliest_moves
from sim.play.saving import read_saved, resumed
from sim.play.session import Session
from sim.playtest_sheets import read_sheet
from tests.support import table

TINY = "name: =tiny\nboard: {tiles: {t: ..../..../..../....}, layout: t}\nfish.start: 1\n"
MOVES = ["place:a1", "place:a4", "a1-a2", "a2-a3", "a4-a3"]
PLAY = "play tiny.yaml --bots human,human --seed 3 --no-review"


@pytest.fixture
def typing(lbf, monkeypatch):
    Path("tiny.yaml").write_text(TINY)

    def run(line, *typed, status=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(typed).encode()), "utf-8"))
        return lbf(line, status=status)

    return run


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


def test_a_record_that_a_spreadsheet_saved_keeps_its_notes_and_grows(typing, lbf):
    typing(PLAY, *MOVES)
    edited = table(".", "played-games").drop(columns="date").assign(notes="très bien").iloc[:, ::-1]
    edited.to_csv(record.RECORD_FILE, sep=";", encoding="cp1252", index=False)
    typing(PLAY, *MOVES)
    assert [(entry.game, entry.turns) for entry in read_sheet(record.RECORD_FILE).entries] == [("1", 2), ("2", 2)]
    text = Path(record.RECORD_FILE).read_text("utf-8")
    assert "très bien;" in text
    Path(record.RECORD_FILE).write_text(text.replace(" a4-a3", ""), "utf-8")
    assert "row 2: column moves" in lbf(f"replay {record.RECORD_FILE} 1", status=2).err


def test_no_game_and_no_other_file_is_lost(typing, monkeypatch):
    Path("mine.csv").write_text("winner\nfirst\n")
    assert "left as it is" in typing(f"{PLAY} --record mine.csv", *MOVES, status=2).err
    write = record.write_text

    def held_open(path, text):
        if path.name == record.RECORD_FILE:
            raise FileInUse(path)
        write(path, text)

    monkeypatch.setattr(record, "write_text", held_open)
    assert "played-games-2.csv instead" in typing(PLAY, *MOVES).err
    assert (len(read_sheet("played-games-2.csv").entries), Path("mine.csv").read_text()) == (1, "winner\nfirst\n")


def test_a_saved_game_goes_on_and_is_recorded_whole(typing):
    Path("other.json").write_text("{}")
    out = typing(PLAY, *MOVES[:3], "save other", "save", "quit").out
    assert "Not saved. other.json exists" in out
    assert "lbf play --resume saved-tiny-3.json" in out
    Path("tiny.yaml").unlink()
    typing("play --resume saved-tiny-3.json --no-review", MOVES[3], "SAVE", MOVES[4])
    assert read_sheet(record.RECORD_FILE).entries[0].moves.split() == MOVES
    assert len(resumed(read_saved(Path("saved-tiny-3.json"))).log) == 4
    assert "its own rules" in typing("play base --resume saved-tiny-3.json", status=2).err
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
    assert ("no verdict on the seats" in out, "turn takes is not known" in out) == (True, True)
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
