"""Who plays when the command does not say."""

import pytest

import sim
from sim.config import change, load, starter, to_yaml
from sim.play.seating import usual_opponent
from sim.report.answers.parts.answer_config import answer_config
from sim.studies.registry import STUDIES

CLUBS, TACTICIANS = ("club", "club"), ("tactician", "tactician")
PIE, WRITTEN = {"turn.pie": True}, {"run.bots": "tactician"}


def seated(command, **values):
    request = STUDIES[command].from_values(values)
    request.check()
    names = tuple(player.name for player in request.players)
    assert names == tuple(player.name for player in type(request).from_values(request.values()).players)
    return names


@pytest.mark.parametrize(
    ("command", "values", "expected"),
    [
        ("run", {"config": "retail"}, TACTICIANS),
        ("run", {"config": "pearl"}, CLUBS),
        ("run", {"config": "retail", "sets": PIE}, CLUBS),
        ("run", {"config": "pie-rule", "sets": {"turn.pie": False}}, TACTICIANS),
        ("run", {"config": "pearl", "sets": WRITTEN}, TACTICIANS),
        ("run", {"config": "pearl", "bots": "greedy"}, ("greedy", "greedy")),
        ("run", {"config": "pearl", "sets": {"run.bots.second": "child"}}, ("club", "child")),
        ("run", {"config": "child-handicap", "sets": {"board.wrap": True}}, ("tactician", "child")),
        ("layouts", {"config": "pearl"}, CLUBS),
        ("compare", {"baseline": "retail", "variants": ["short-race"]}, TACTICIANS),
        ("compare", {"baseline": "retail", "variants": ["child-handicap"]}, TACTICIANS),
        ("compare", {"baseline": load("retail"), "variants": ["short-race", "pearl"]}, CLUBS),
        ("compare", {"baseline": load("retail", WRITTEN), "variants": ["pearl"]}, TACTICIANS),
        ("compare", {"baseline": "retail", "variants": [load("pearl", WRITTEN)]}, TACTICIANS),
        ("sweep", {"vary": "win.captures=3,4"}, TACTICIANS),
        ("sweep", {"vary": "turn.pie=false,true"}, CLUBS),
        ("sweep", {"vary": "turn.pie=false,true", "sets": WRITTEN}, TACTICIANS),
        ("tune", {"vary": "win.captures=3,4"}, TACTICIANS),
        ("tune", {"vary": ["win.captures=3,4", "sizes.big.cost=1,2"]}, CLUBS),
        ("ladder", {}, ("random", "greedy", "tactician", "expert")),
        ("ladder", {"config": "pearl"}, ("random", "greedy", "tactician", "expert", "club", "master")),
    ],
)
def test_who_plays(command, values, expected):
    assert seated(command, **values) == expected


def test_a_choice_outlives_changes_and_files(tmp_path):
    for overrides, expected in (({}, CLUBS), (WRITTEN, TACTICIANS)):
        (file := tmp_path / "mine.yaml").write_text(to_yaml(change(load("retail", overrides), {"win.captures": 3})))
        assert change(load(file), PIE).run.bots == expected


@pytest.mark.parametrize("bots", [CLUBS, TACTICIANS, ("club", "child")])
@pytest.mark.parametrize("name", ["retail", "pearl", "child-handicap"])
def test_an_answer_keeps_its_bots(name, bots, tmp_path):
    (file := tmp_path / "tuned.yaml").write_text(answer_config(load(name), bots, "tuned", "An answer."))
    assert load(file).run.bots == bots


@pytest.mark.parametrize(("parent", "expected"), [("retail", CLUBS), ("child-handicap", ("tactician", "child"))])
def test_a_starter_seats_the_club_unless_its_parent_chose(parent, expected, tmp_path):
    (file := tmp_path / "mine.yaml").write_text(starter("mine", parent))
    assert load(file).run.bots == expected


def test_a_persons_opponent():
    configs = load("retail"), load("child-handicap"), load("pearl"), load("pearl", WRITTEN)
    assert list(map(usual_opponent, configs)) == ["tactician", "tactician", "club", "tactician"]


@pytest.mark.slow
def test_simulate_seats_the_club_in_an_invented_game():
    assert set(sim.simulate("pie-rule", 2, jobs=1)["first_bot"]) == {"club"}
