"""A module is renamed, deleted and edited with the same care as a parent."""

import json
from pathlib import Path

import pytest

from sim.config import ConfigError, load, rules_dict
from sim.history.folder_index import FolderIndex
from sim.studies.request.options import Formats
from sim.studio.editor.dependents import dependents
from sim.studio.editor.draft_view import view
from sim.studio.editor.variant_files import VariantFiles
from sim.studio.queue.orders import checked_request, order_of, request_of
from sim.studio.workspace import Workspace

REEF = "extends: retail\nspaces.reef: {symbol: R, shelter: true}\nboard.tiles.red: 'RP./WBW/.?.'\nwin.captures: 4\n"
GAME = "extends: retail\nmodules: [../reef.yaml, shark]  # both\n"


@pytest.fixture
def files(tmp_path, monkeypatch):
    (tmp_path / "work/games").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "work")
    Path("reef.yaml").write_text(REEF)
    Path("games/game.yaml").write_text(GAME)
    return VariantFiles(Workspace(Path.cwd()))


def test_a_renamed_module_is_followed_and_one_in_use_is_not_deleted(files):
    before = load("games/game.yaml")
    files.rename("reef.yaml", "lagoon")
    assert load("games/game.yaml") == before
    assert "# both" in Path("games/game.yaml").read_text()
    with pytest.raises(ConfigError, match=r"module .* of games/game.yaml"):
        files.delete("lagoon.yaml")
    ticket = files.delete("games/game.yaml")
    files.rename("lagoon.yaml", "atoll")
    assert load(files.undelete(ticket)) == before


def test_an_edit_of_a_module_is_checked_against_those_that_name_it(files):
    changed = files.draft("reef.yaml", REEF.replace("4", "3"))
    assert [(each.ref, each.is_changed) for each in dependents(changed, FolderIndex(Path()))] == [
        ("games/game.yaml", True)
    ]
    with pytest.raises(ConfigError, match=r"would break games/game.yaml, at tokens.shark: two modules disagree"):
        files.save(
            "reef.yaml",
            REEF + "token_effects.shark: [hook_enemy, end_turn]\ntokens.shark: 1\n",
            files.open("reef.yaml")[1],
        )
    assert Path("reef.yaml").read_text() == REEF


def test_the_editor_shows_modules_and_writes_only_what_differs_from_them(files):
    draft = files.open("games/game.yaml")[0]
    shown = view(draft, FolderIndex(Path()))
    assert (shown["parent"], shown["modules"]) == ("retail", ["reef.yaml", "shark"])
    assert draft.with_value(("win", "captures"), 4).text == GAME
    assert draft.with_value(("win", "captures"), 5).config.win.captures == (5, 5)
    painted = draft.with_value(("board", "tiles", "red"), "RP./WBW/.?P")
    assert painted.config.board.tiles["red"] == ("RP.", "WBW", ".?P")
    assert painted.with_value(("modules",), []).config.board.tiles["red"] == (".P.", "WBW", ".?P")
    with pytest.raises(ConfigError, match="A module draws that space"):
        draft.with_value(("board", "tiles", "red"), ".P./WBW/.?.")


def test_a_value_that_settles_a_conflict_is_kept(files):
    draft = files.draft("both.yaml", "extends: retail\nmodules: [reef, short-race]\n")
    assert [draft.with_value(("win", "captures"), goal).config.win.captures.first for goal in (3, 4, 5)] == [3, 4, 5]


@pytest.mark.parametrize(
    ("study", "values"),
    [
        ("compare", {"baseline": "retail", "variants": ["reef.yaml", "shark"], "pairs": True}),
        ("sweep", {"vary": ["modules=reef.yaml,shark"]}),
    ],
)
def test_a_waiting_study_keeps_its_modules_as_they_were(files, study, values):
    def rules(request):
        request.check()
        return list(map(rules_dict, request.configs if study == "compare" else request.grid.configs.values()))

    workspace = Workspace(Path.cwd())
    request = checked_request(study, values, workspace)
    asked, order = rules(request), json.dumps(order_of(request, Formats(), 1))
    Path("reef.yaml").unlink()
    assert rules(request_of(json.loads(order), workspace)) == asked
    assert len(asked) > 2


@pytest.mark.parametrize("values", [{"vary": ["modules=../far.yaml"]}, {"sets": ["modules=../far.yaml"]}])
def test_a_module_outside_the_folder_is_refused(files, values):
    Path("../far.yaml").write_text(REEF)
    with pytest.raises(ConfigError, match="leads out of the folder"):
        checked_request("sweep", values, Workspace(Path.cwd())).check()
    assert "leads out" in files.draft("near.yaml", "modules: [../far.yaml]\n").problems[0].cause
