import json
import random

import pytest

import sim
from sim.config import change
from sim.play.saving import resumed, saved
from sim.play.seats import seated, task
from sim.play.session import Session
from tests.engine.positions import position
from tests.variants import invented_variant

OPEN = position("..../..../..../....", "a1", "d4", turn__steps=1).config


def session_of(config, first="human", second="human", seed=1):
    return Session(config, seated((first, second), config, {}), seed)


def through_json(session):
    return resumed(json.loads(json.dumps(saved(session))))


def test_people_act_and_bots_advance():
    session = session_of(OPEN, "random", "Human")
    assert (session.waits_for, session.legal_actions()) == (None, [])
    for ask in (session.hint, lambda: session.act("place:a1")):
        with pytest.raises(sim.IllegalAction, match="No person is to move"):
            ask()
    assert [told.seat for told in session.advance()] == ["first"]
    assert (session.waits_for, session.can_undo, session.undo()) == ("second", False, [])
    assert session.act("place:b4").text == "The second player places a small fish on b4."
    reply = next(session.advance())
    assert session.last_move == (reply,)
    assert session.undo() == ["place:b4", reply.action]
    assert session.legal_actions() == ["place:a4", "place:b4", "place:c4", "place:d4"]


def test_neither_a_wrong_action_nor_a_hint_nor_the_shown_game_changes_it():
    session = session_of(OPEN)
    before = saved(session)
    with pytest.raises(sim.IllegalAction):
        session.act("place:a4")
    assert session.hint().action in session.legal_actions()
    session.game.play("place:a1")
    assert (saved(session), session.can_undo, session.game.fish) == (before, False, {})


@pytest.mark.parametrize("seed", range(8))
def test_a_game_resumed_after_every_action_is_the_same_game(seed):
    rng = random.Random(seed)
    whole = session_of(change(invented_variant(rng), {"win.turn_limit": 5}), seed=seed)
    pieced = through_json(whole)
    while whole.waits_for and len(whole.log) < 25:
        assert task(whole.game)
        action = rng.choice(whole.legal_actions())
        for session in (whole, pieced):
            session.act(action)
            list(session.advance())
        pieced = through_json(pieced)
    assert (pieced.log, pieced.config, pieced.undo()) == (whole.log, whole.config, whole.undo())


def test_a_resumed_bot_does_not_roll_the_same_dice_again():
    wide = position("/".join(["." * 20] * 20), "a1", "a20").config
    session, picks = session_of(change(wide, {"fish.start": 6}), "random", "human"), []
    for _ in range(6):
        free = session.game.legal_actions()
        picks.append(free.index(next(session.advance()).action) / len(free))
        session = through_json(session)
    assert max(picks) - min(picks) > 0.3


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"format": None}, "not a saved game"),
        ({"format": 2}, "has format 2"),
        ({"seed": "1"}, "`seed` is missing or of the wrong kind"),
        ({"seed": -1}, "seed"),
        ({"players": ["human"]}, "two names"),
        ({"players": ["human", "nobody"]}, "no bot called 'nobody'"),
        ({"actions": ["place:a4"]}, "does not follow its own rules"),
        ({"actions": [["place:a1"]]}, "does not follow its own rules"),
        ({"layout": "t t"}, "shape"),
        ({"config": {"win": {"captures": 0}}}, "captures"),
    ],
)
def test_a_damaged_game_is_refused_with_the_cause(damage, cause):
    with pytest.raises(sim.ConfigError, match=cause):
        resumed(saved(session_of(OPEN)) | damage)
