"""Who plays, and what, when the command does not say."""

from types import SimpleNamespace

import pytest

import sim
from sim.config import load, rules_dict, starter
from sim.studies.findings.kept_config import kept_config
from sim.studies.registry import STUDIES
from tests.support import manifest

CLUBS, TACTICIANS = ("club", "club"), ("tactician", "tactician")
WRITTEN = {"run.bots": "tactician"}
OWN_CLUB = {"bots.mine": "{kind: club, training_seed: 2}", "run.bots": "[child, mine]"}
NEEDED = {"sweep": {"vary": "win.captures=3,4"}, "tune": {"vary": "win.captures=3,4"}}


def checked(command, **values):
    request = STUDIES[command].from_values(NEEDED.get(command, {}) | values)
    request.check()
    return request


def names(players):
    return tuple(player.name for player in players)


@pytest.mark.parametrize("command", ["run", "sweep", "tune", "layouts", "ladder", "train", "design", "review"])
def test_a_bare_study_is_of_the_boxed_game_with_the_club(command):
    request = checked(command)
    assert (request.present.rules.plankton, request.present.win.min_fish) == ("once_per_player", 2)
    assert request.pair[0].name == "club"
    assert "club" in names(request.players)


@pytest.mark.parametrize(
    ("command", "values", "expected"),
    [
        ("run", {"config": "base"}, CLUBS),
        ("run", {"sets": WRITTEN}, TACTICIANS),
        ("run", {"sets": WRITTEN, "bots": "greedy"}, ("greedy", "greedy")),
        ("run", {"sets": {"run.bots.second": "child"}}, ("club", "child")),
        ("run", {"config": "child-handicap"}, ("tactician", "child")),
        ("compare", {"baseline": "retail", "variants": ["child-handicap"]}, CLUBS),
        ("compare", {"baseline": load("retail", WRITTEN), "variants": ["pearl"]}, TACTICIANS),
        ("sweep", {"sets": WRITTEN}, TACTICIANS),
        ("design", {"sets": WRITTEN}, TACTICIANS),
        ("review", {"variants": ["child-handicap"]}, CLUBS),
        ("review", {"sets": OWN_CLUB}, ("mine", "mine")),
        ("review", {"sets": OWN_CLUB, "bots": "club"}, CLUBS),
        ("review", {"sets": {"run.bots": "master"}}, CLUBS),
        ("review", {"variants": [load("shark", sets=[f"{k}={v}" for k, v in OWN_CLUB.items()]), "retail"]}, CLUBS),
        ("train", {"sets": WRITTEN}, ("club", "tactician")),
        ("train", {"sets": OWN_CLUB}, ("mine", "tactician")),
    ],
)
def test_who_plays(command, values, expected):
    request = checked(command, **values)
    assert names(request.pair) == names(type(request).from_values(request.values()).pair) == expected


def test_the_panel_includes_the_club():
    assert "club" in names(checked("run", bots="greedy", panel=True).panel_players)


@pytest.mark.parametrize(("sets", "expected"), [({}, "club"), (WRITTEN, "club"), (OWN_CLUB, "mine")])
def test_people_are_compared_with_a_club_in_the_boxed_game(sets, expected, tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text("winner\nfirst\nsecond\n")
    request = checked("playtests", file=sheet, sets=sets)
    assert (request.present.name, list(request.candidates)) == ("retail", [expected, "tactician"])


@pytest.mark.parametrize("bots", [CLUBS, TACTICIANS, ("club", "child")])
@pytest.mark.parametrize("name", ["retail", "pearl", "child-handicap"])
def test_an_answer_keeps_its_bots(name, bots, tmp_path):
    run = SimpleNamespace(manifest=SimpleNamespace(seed=1, request={"bots": list(bots)}))
    (file := tmp_path / "tuned.yaml").write_text(kept_config(run, load(name), load(name), "tuned", "An answer."))
    assert load(file).run.bots == bots


@pytest.mark.parametrize(("parent", "expected"), [("retail", CLUBS), ("child-handicap", ("tactician", "child"))])
def test_a_starter_seats_the_club_unless_its_parent_chose(parent, expected, tmp_path):
    (file := tmp_path / "mine.yaml").write_text(starter("mine", parent))
    assert load(file).run.bots == expected


def test_a_new_file_extends_retail_and_an_old_one_base(lbf, tmp_path):
    lbf("new mine")
    (tmp_path / "old.yaml").write_text("name: old\n")
    assert rules_dict(load("mine.yaml")) == rules_dict(load()) == rules_dict(load("retail"))
    assert rules_dict(load("old.yaml")) == rules_dict(load("base"))


def test_variants_are_told_against_the_boxed_game(lbf):
    assert "base" not in lbf("check retail shark").out
    assert "base differs from retail" in lbf("check base").out


@pytest.mark.slow
def test_bare_calls_play_the_boxed_game_with_the_club(lbf):
    assert sim.Game().config.name == "retail"
    games = sim.simulate(games=2, jobs=1)
    assert (set(games["variant"]), set(games["first_bot"])) == ({"retail"}, {"club"})
    lbf("run --games 2 --jobs 1 --out here")
    played = [(each["name"], *each["bots"]) for each in manifest("here")["variants"]]
    assert played == [("retail", *CLUBS), ("retail", "unpushed club", "unpushed club")]
