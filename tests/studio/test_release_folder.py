"""A folder that the studio of release 1.1 left behind opens whole."""

import json
import zipfile

import pytest

from tests.release.cases import DATA
from tests.support import table, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def facts(studio):
    with zipfile.ZipFile(DATA["1.1"] / "studio.zip") as archive:
        archive.extractall(studio.folder.parent)
        return json.loads(archive.read("facts.json"))


def test_variants_and_the_deleted_one(studio, facts):
    (deleted,) = studio.get("variants")["deleted"]
    assert (deleted["ref"], deleted["ticket"]) == ("gone.yaml", facts["ticket"])
    studio.post("variants/undelete", ticket=facts["ticket"])
    own = {each["ref"]: each["parent"] for each in studio.get("choices")["variants"] if not each["is_builtin"]}
    assert own == {"gone.yaml": "retail", "kept.yaml": "retail"}


def test_the_game_in_progress(studio, facts):
    shown = studio.get("game", id=facts["game"])
    assert (shown["played"], shown["moves"]) == (facts["played"], facts["moves"])


def test_the_answer_of_a_finished_job(studio, facts):
    answer = [each.replace("other --bots", "other “Bots”") for each in facts["answer"]]  # as the forms call it
    assert [run["answer"] for run in studio.get("history")["runs"] if "12 games" in run["terms"]] == [answer]


def test_a_stopped_job_keeps_the_game_and_the_bots_that_it_had(studio, facts):
    assert studio.states() == ["done", "cancelled"]
    studio.post("queue/resume", id=studio.get("queue")["jobs"][1]["id"])
    wait_until(lambda: studio.states()[1] in ("done", "failed"), "the job")
    games = table(studio.folder / studio.get("queue")["jobs"][1]["run"], "games")
    assert (
        games[["variant", "first_bot", "second_bot"]].to_numpy().tolist() == [["base", "tactician", "tactician"]] * 14
    )
