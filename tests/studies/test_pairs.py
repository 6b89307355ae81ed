"""Modules in studies: `--pairs`, and `--vary modules=`."""

from pathlib import Path

import pandas as pd
import pytest

import sim
from sim.config import ConfigError, load, rules_dict
from sim.studies.compare.request import CompareRequest

MODULES = {
    # Blanks do nothing, and the box has none. Only with both of these does anything score.
    "blanks": "tokens.blank: 8\n",
    "prizes": "token_effects.blank: [score, score]\n",
    "short-start": "turn.opening_steps: 1\n",
    "one-blank": "tokens.blank: 1\nrun.games: 7\n",
}
QUICK = {"bots": "greedy", "jobs": 1, "quiet": True}


@pytest.fixture(autouse=True)
def _modules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in MODULES.items():
        Path(f"{name}.yaml").write_text(f"extends: retail\n{text}")


def test_the_planted_pair_is_named_and_those_that_add_up_are_not(without_page):
    result = sim.compare_configs("retail", "blanks", "prizes", "short-start", pairs=True, games=400, **QUICK)
    table = pd.read_csv(result.folder / "interactions.csv")
    assert set(table.query("verdict in ('higher', 'lower')")["variant"]) == {"blanks+prizes"}
    turns = result.tables["summary"].query("metric == 'turns'").set_index("variant")["value"]
    (row,) = table.query("variant == 'blanks+prizes' and metric == 'turns'").itertuples()
    assert row.interaction == pytest.approx(
        turns["blanks+prizes"] - turns["blanks"] - turns["prizes"] + turns["retail"]
    )
    assert (row.verdict, row.together) == ("lower", "more")
    assert [name for name in table["variant"].unique() if name in result.report.answer[0]] == ["blanks+prizes"]
    assert list(result.results["variant"][:2]) == ["retail", "blanks+prizes"]
    assert "more than their sum" in (result.folder / "results.svg").read_text("utf-8")


@pytest.mark.slow
def test_a_pair_in_conflict_is_named_with_its_key_and_the_run_outlives_the_files(lbf):
    told = lbf("compare retail blanks.yaml one-blank.yaml short-start.yaml --pairs --bots greedy --games 40 --out run")
    assert "blanks+one-blank (tokens.blank)" in " ".join(told.out.split())
    assert "blanks.yaml, line 2 gives 8" in pd.read_csv("run/skipped.csv")["reason"][0]
    before = Path("run/interactions.csv").read_bytes()
    assert set(pd.read_csv("run/interactions.csv")["variant"]) == {"blanks+short-start", "one-blank+short-start"}
    for path in [*Path().glob("*.yaml"), Path("run/interactions.csv")]:
        path.unlink()
    lbf("report run")
    assert Path("run/interactions.csv").read_bytes() == before


def test_modules_are_played_alone_if_no_two_can_be_merged(without_page):
    result = sim.compare_configs("retail", "blanks", "one-blank", pairs=True, games=20, **QUICK)
    assert list(result.results["variant"]) == ["retail", "blanks", "one-blank"]
    assert result.tables["interactions"].empty


def test_modules_go_over_the_baseline_and_set_goes_last():
    request = CompareRequest("short-race", ("blanks", "one-blank"), pairs=True, sets=("tokens.blank=2",))
    assert {(each.win.captures, each.tokens["blank"]) for each in request.configs} == {((3, 3), 2)}
    assert len(request.configs) == 4
    by_objects = CompareRequest("retail", (load("blanks"), load("prizes")), pairs=True)
    assert rules_dict(by_objects.configs[-1]) == rules_dict(load("blanks", {"modules": ["prizes"]}))


@pytest.mark.parametrize(
    ("variants", "cause"),
    [(["blanks"], "at least two"), (["blanks", "blanks"], "Two variants are called"), (["blanks", "nope"], "no file")],
)
def test_pairs_that_cannot_be_asked_about_are_refused(variants, cause):
    with pytest.raises(ConfigError, match=cause):
        CompareRequest("retail", variants, pairs=True).check()


def test_a_sweep_varies_modules_and_its_answer_loads_without_them(without_page):
    asked = {"vary": ["modules=blanks.yaml,[blanks,prizes],[blanks,one-blank]"], "goals": ["turns=less"], "games": 100}
    result = sim.sweep("retail", **asked, **QUICK)
    assert "tokens.blank" in result.tables["skipped"]["reason"][0]
    expected = rules_dict(load("blanks", {"modules": ["prizes"]}))
    Path("prizes.yaml").write_text("extends: retail\ntoken_effects.blank: [score]\n")
    assert rules_dict(load(result.folder / "best.yaml")) == expected
    assert sim.sweep("retail", **asked, **QUICK).folder != result.folder


def test_tune_finds_the_module_that_meets_the_goal(without_page):
    result = sim.tune(vary=["modules=short-start,short-race"], goals=["turns=0..12"], budget=3000, **QUICK)
    assert rules_dict(load(result.folder / "tuned.yaml")) == rules_dict(load("short-race"))
