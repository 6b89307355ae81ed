import io
import re

import pytest
from rich.console import Console

import sim
from sim.bots.players import Player, find_player
from sim.cli.play.screen import PlayScreen
from sim.play.session import Session
from tests.engine.positions import position

PEOPLE = (None, None)
OPEN = "..../..../..../...."
PLANKTON = "..../..../P.../...."
SURPRISE = "..../..../?.../...."


def config_of(tile, token=None, **overrides):
    return position(tile, "a1", "d4", token=token, **overrides).config


@pytest.fixture
def session(monkeypatch):
    def run(config, typed, players=PEOPLE, seed=1, layout=None, encoding="utf-8"):
        data = typed if isinstance(typed, bytes) else typed.replace(";", "\n").encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        page = io.TextIOWrapper(io.BytesIO(), encoding)
        PlayScreen(Session(config, players, seed, layout), Console(file=page, width=80, color_system=None)).run()
        page.seek(0)
        return page.read()

    return run


def actions_in(text):
    return re.findall(r"^  (\w+[-:]\S+) +[A-Z]", text, re.MULTILINE)


def test_two_people_play_to_the_end(session):
    text = session(config_of(OPEN), "a1;a4;a1-a2;a2-a3;a4-a3")
    assert actions_in(text) == ["place:a1", "place:a4", "a1-a2", "a2-a3", "a4-a3"]
    assert text.endswith("The second player wins: the first player has no fish left.\n")


@pytest.mark.parametrize("typed", ["a1-b1", " A1 B1 ", "a1b1", "a1 to b1", "a1xb1", "a1 \N{EN DASH} b1", "2", "2)"])
def test_a_step_may_be_typed_in_many_ways(session, typed):
    assert actions_in(session(config_of(OPEN), f"Place: A1;4;{typed}")) == ["place:a1", "place:d4", "a1-b1"]


@pytest.mark.parametrize(("spin", "hook"), [("a1 right", "d1"), ("A1R", "hook d1"), ("spin:a1:right", "1")])
def test_spins_and_hooks_too(session, spin, hook):
    text = session(config_of(SURPRISE, "spin hook_enemy"), f"a1;d4;a1a2;{spin};{hook}")
    assert actions_in(text)[-3:] == ["draw:x", "spin:a1:right", "hook:d1"]


@pytest.mark.parametrize(
    ("tile", "rules", "typed", "question", "action"),
    [
        (SURPRISE, {"token": "shrink_enemy"}, "d4", "pick a fish for the x token (you shrink an enemy", "pick:d4"),
        (SURPRISE, {"token": "jump"}, "move c3", "choose a space for the x token (the fish jumps", "move:c3"),
        (SURPRISE, {"token": "grow", "rules__kept_tokens": ["x"]}, "x a2", "or use a token from your hand", "use:x:a2"),
        (PLANKTON, {"rules__growth": "optional"}, "Yes", "whether your fish eats the plankton", "grow:yes"),
        (PLANKTON, {"rules__growth": "optional"}, "n", "whether your fish eats the plankton", "grow:no"),
        (OPEN, {"turn__pie": True, "turn__steps": 1}, "swap", "Second player, keep your side, or swap", "pie:swap"),
    ],
)
def test_the_decisions_of_invented_games(session, tile, rules, typed, question, action):
    text = session(config_of(tile, **rules), f"a1;d4;a1a2;{typed}")
    assert question in text
    assert actions_in(text)[-1] == action


def test_a_person_is_told_the_size_to_place_and_can_ask_for_the_rules(session):
    rule = {"when": "step", "do": ["score"]}
    text = session(config_of(OPEN, fish__start_as=["big"], house_rules__feast=rule), "rules")
    assert "First player, place a big fish on your home row:" in text
    assert "House rule feast: after each of your steps, if the fish is still on the board" in text


def test_the_command_tells_invented_rules_first(lbf, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    said = lbf("play --set", "house_rules.feast={when: step, do: [score]}")
    assert "if the fish is still on the board, you count one capture" in " ".join((said.err + said.out).split())


def test_a_deal_with_no_room_to_set_up_is_refused(lbf):
    fixed = [
        "board.shuffle=false",
        "board.rotate=false",
        "board.tiles.yellow=WWW/WWW/...",
        "board.tiles.green=WWW/W../...",
    ]
    sets = [word for each in fixed for word in ("--set", each)]
    assert "home row has only 0" in lbf("play --layout 'blue red/yellow@180 green@180'", *sets, status=2).err


@pytest.mark.parametrize("typo", [b"a1-a4", b"0", b"-1", b"3", b"q", b"[/bold]", b"\xff\xfe", b"\x1b[A", b"9" * 5000])
def test_a_typo_never_ends_the_game(session, typo):
    text = session(config_of(OPEN), b"a1\nd4\n" + typo + b"\n\na1-a2\n", encoding="ascii")
    assert text.count("is not a legal move") == 1
    assert actions_in(text)[2:] == ["a1-a2"]
    assert "\x1b" not in text


def test_a_slip_gets_advice(session):
    text = session(config_of(OPEN), "undo;a1;d4;a1-a3;hnit;help")
    for advice in ("nothing to undo", "you can play: a1-a2 a1-b1", "Did you mean hint?", "Capitals and spaces"):
        assert advice in text


@pytest.mark.parametrize("typed", ["a1", "a1;QUIT;d4"])
def test_quit_and_the_end_of_input_leave_cleanly(session, typed):
    text = session(config_of(OPEN), typed)
    assert (actions_in(text), text.splitlines()[-1]) == (["place:a1"], "Game left unfinished in set-up.")


def test_a_hint_finds_the_win_and_plays_nothing(session):
    text = session(config_of(OPEN, turn__steps=1), "a1;a4;a1a2;a4a3;hint")
    assert "Hint: master would play a2-a3 (number 2)." in text
    assert len(actions_in(text)) == 4


def test_undo_takes_back_the_reply_of_the_bot_too(session):
    config = config_of(OPEN, turn__steps=1)
    text = session(config, "a1;a1a2;undo;a1b1", (None, find_player("random", config, {})))
    _, _, step, reply, other_step, _ = actions_in(text)
    assert f"Taken back: a1-a2 {reply}\n" in text
    assert (step, other_step) == ("a1-a2", "a1-b1")


def test_undo_does_not_change_the_token(session):
    config = config_of("..../..../?.../.?..", "", tokens__x=5, tokens__blank=5)
    draws = [actions_in(session(config, "a1;d4;a1a2;undo;a1b1;undo;a1a2", seed=seed))[3::2] for seed in range(8)]
    assert {tuple(each) for each in draws} == {("draw:x",) * 3, ("draw:blank",) * 3}


def test_a_whole_game_against_a_bot_on_a_given_deal(session):
    config, deal = sim.load("retail", {"name": "[red]x[/blue]"}), "green@90 red@0/blue@180 yellow@0"
    text = session(config, "1;" * 500, (find_player("tactician", config, {}), None), layout=deal)
    game = sim.Game(config, layout=deal)
    for action in actions_in(text):
        game.play(action)
    assert text.splitlines()[-1].startswith(f"The {game.outcome.winner} player wins")
    assert "[red]x[/blue]" in text


class Cheat:
    def choose(self, game):
        return "a1-z9"


class Faulty:
    def choose(self, game):
        raise KeyError("oops")


@pytest.mark.parametrize(("bot", "fault"), [(Cheat(), "chose an illegal action"), (Faulty(), "raised KeyError")])
def test_the_fault_of_a_python_bot_is_reported(session, bot, fault):
    with pytest.raises(sim.BotError, match=f"The bot 'mine', in turn 0, {fault}"):
        session(config_of(OPEN), "a1", (None, Player("mine", bot)))


def test_marks_are_shown_and_a_player_who_can_only_act_may_pass(session):
    rules = {
        "freeze": {"when": "game_start", "do": [{"mark": {"as": "ice", "whose": "own"}}]},
        "wait": {"when": "action", "do": []},
    }
    config = config_of(OPEN, house_rules=rules, marks__ice={"stuck": True})
    shown = " ".join(session(config, "a1;d4;a1;d4;wait a1;pass;quit").split())
    assert "for the house rule freeze (one fish of yours (you choose) gains the mark ice)" in shown
    assert "take the action wait (1 step left), or pass: 1) act:wait:a1 2) pass" in shown
    for words in ("1S*", "*ice: a1", "Mark ice: a fish that has it cannot step.", "The first player passes."):
        assert words in shown
