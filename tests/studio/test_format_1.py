"""A job that release 1.1 queued plays the bots that 1.1 would have seated."""

import json

import pytest

from sim.studies.request.options import Formats
from sim.studio.queue.orders import checked_request, order_of, request_of
from sim.studio.workspace import Workspace

LADDER = ["random", "greedy", "tactician", "expert"]


@pytest.fixture
def queued(tmp_path):
    for name, bots in (("named", "tactician"), ("plain", "greedy")):
        pie = "turn.pie: true" * (name == "named")
        (tmp_path / f"{name}.yaml").write_text(f"extends: retail\nrun.bots: {bots}\n{pie}")

    def request(study, values, by_1_1=True):
        workspace = Workspace(tmp_path)
        order = json.loads(json.dumps(order_of(checked_request(study, values, workspace), Formats(), 1)))
        if by_1_1:  # it stored no format, and only bots that a file had named
            del order["format"]
            for each in order["configs"].values():
                if each["config"]["run"]["bots"] == ["club", "club"]:
                    del each["config"]["run"]["bots"]
        return request_of(order, workspace)

    return request


@pytest.mark.parametrize(
    ("study", "values", "expected"),
    [
        ("run", {"config": "retail"}, ["tactician"]),
        ("run", {"config": "retail", "bots": "club"}, ["club"]),
        ("run", {"config": "pearl"}, ["club"]),
        ("run", {"config": "child-handicap"}, ["tactician", "child"]),
        ("run", {"config": "retail", "panel": True}, ["tactician", "greedy", "expert", "aggressive", "cautious"]),
        ("compare", {"baseline": "retail", "variants": ["plain.yaml"]}, ["tactician"]),
        ("compare", {"baseline": "retail", "variants": ["short-race", "pearl"]}, ["club"]),
        ("compare", {"baseline": "retail", "variants": ["named.yaml"]}, ["tactician"]),
        ("compare", {"baseline": "retail", "variants": ["named.yaml", "pearl"]}, ["club"]),
        ("sweep", {"config": "base", "vary": "win.captures=3,4"}, ["tactician"]),
        ("sweep", {"config": "base", "vary": "turn.pie=false,true"}, ["club"]),
        ("tune", {"config": "base", "vary": "win.captures=3,4"}, ["tactician"]),
        ("tune", {"config": "base", "vary": ["win.captures=3,4", "sizes.big.cost=1,2"]}, ["club"]),
        ("layouts", {"config": "retail"}, ["tactician"]),
        ("ladder", {"config": "retail"}, LADDER),
        ("ladder", {"config": "pearl"}, [*LADDER, "club", "master"]),
        ("design", {"config": "retail"}, ["club", "club_seed_2"]),
    ],
)
def test_who_plays(queued, study, values, expected):
    assert list(dict.fromkeys(player.name for player in queued(study, values).players)) == expected


def test_a_review_keeps_its_tolerance(queued):
    assert queued("review", {"variants": ["retail"]}).tolerance == 0.05
    assert queued("review", {"variants": ["retail"], "tolerance": 0.1}).tolerance == 0.1


def test_a_job_of_today_has_the_defaults_of_today(queued):
    assert queued("run", {}, by_1_1=False).pair[0].name == "club"
    assert queued("review", {"variants": ["retail"]}, by_1_1=False).tolerance == 0.02
