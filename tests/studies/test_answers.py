"""Answers that once misled, on real games."""

from pathlib import Path

import pytest

import sim
from sim.report.document import Boards, Grid
from sim.report.html import render_report
from tests.support import all_that_is_said

pytestmark = pytest.mark.usefixtures("without_page")

QUICK = {"bots": "random", "jobs": 1, "quiet": True, "out": "here"}
FIXED = {"board.shuffle": False, "board.rotate": False}
FIRST_MOVE = """
class First:
    def choose(self, game):
        return game.legal_actions()[0]

class Last:
    def choose(self, game):
        return game.legal_actions()[-1]

BOTS = {"one": First(), "other": Last()}
"""


def blocks(result, kind):
    return [block for section in result.report.sections for block in section.blocks if isinstance(block, kind)]


@pytest.mark.parametrize(
    ("key", "levels", "texts"),
    [
        ("turn.opening_steps", [None, 1], ["null", "1"]),
        ("turn.backtrack", [True, False], ["true", "false"]),
        ("token_effects.spin", [["spin"], ["score"]], None),
    ],
)
def test_a_level_of_any_type_keeps_its_name_and_its_games(key, levels, texts):
    result = sim.sweep("retail", vary={"win.captures": [3, 4], key: levels}, games=30, **QUICK)
    variants = result.tables["variants"].query("variant != 'retail'")
    means = variants.groupby("win.captures")["first_score"].mean()
    (effect,) = (
        each for each in result.findings.averages.settings["win.captures"].levels if each.metric == "first_score"
    )
    assert (effect.estimate.value, effect.estimate.n) == (pytest.approx(means[4] - means[3]), 2)
    (grid,) = blocks(result, Grid)
    assert (list(grid.values.index), grid.values.notna().all(axis=None)) == (["3", "4"], True)
    if texts:
        assert list(grid.values.columns) == texts
        assert result.findings.averages.settings[key].reference == f"{key}={texts[0]}"
        assert (
            grid.values[texts[1]]["4"]
            == variants.set_index("variant")["first_score"][f"win.captures=4 {key}={texts[1]}"]
        )


@pytest.mark.parametrize(
    ("asked", "replaced"),
    [
        ({"vary": "win.captures=3,4", "sets": "win.captures.second=1"}, True),
        ({"vary": "win.captures.second=3,4", "sets": "win.captures=2"}, True),
        ({"token_mixes": 1, "sets": "tokens={Spin: 5}"}, True),
        ({"vary": "win.captures.first=3,4", "sets": "win.captures.second=1"}, False),
        ({"vary": "tokens.blank=1", "sets": "tokens={spin: 5}"}, False),
    ],
)
def test_a_set_is_claimed_for_all_variants_only_if_all_have_it(asked, replaced):
    answer = all_that_is_said(sim.sweep("base", games=2, **asked, **QUICK))
    assert (f"All of this is with --set {asked['sets']}." in answer) != replaced
    assert (f"base itself has --set {asked['sets']}, but" in answer) == replaced


def test_tune_does_not_claim_a_set_that_it_varies():
    answer = sim.tune(
        "base", vary="win.captures=3,4", sets="win.captures.second=1", goals="turns=..2", budget=600, **QUICK
    ).answer
    assert "All of this" not in answer
    assert "base itself has --set win.captures.second=1" in answer


@pytest.mark.parametrize(
    ("sets", "called"),
    [
        (["win.captures=2"], "base (with win.captures=2)"),
        (["win.captures=2", "name=quick"], "quick"),
        (["run.seed=5"], "base"),
        (["win.captures=2", "rules.fisherman_scores=true", "rules.birth=anywhere"], "base (with 3 changes)"),
    ],
)
def test_a_changed_config_does_not_keep_its_plain_name(sets, called):
    report = sim.run("base", games=2, sets=sets, **QUICK).report
    assert report.question == f"Is {called} balanced?"
    assert report.answer[0].startswith(f"These games do not settle whether {called} is fair;")


def test_a_comparison_shows_every_variant_against_the_baseline():
    result = sim.compare_configs("retail", "short-race", "more-fishermen", games=5, **QUICK)
    assert [each.name for each in result.report.shown] == ["retail", "short-race", "more-fishermen"]
    assert result.report.featured.name == "short-race"
    assert result.results["changes"][1] == "captures to win 3 (was 5)"


def test_a_sweep_shows_its_best_and_marks_it_among_the_fresh_games():
    report = sim.sweep("base", vary="win.captures=2,3", goals="turns=..10", games=20, **QUICK).report
    assert [(each.name, each.stage) for each in report.shown] == [("base", "confirm"), ("win.captures=2", "confirm")]
    assert report.results.names[0] == "win.captures=2" and report.results.text("verdict", 0).startswith("best")


def test_tune_tells_the_side_effects_of_its_nearest_and_marks_that_row():
    result = sim.tune("base", vary="win.turn_limit=30,60", goals="turns=..5", budget=4000, **QUICK)
    (draws,) = result.tables["confirm_summary"].query("variant == 'win.turn_limit=30' and metric == 'draw_rate'")[
        "value"
    ]
    (told,) = (line for line in result.report.answer if line.startswith("Side effects: "))
    assert draws > 0.5
    assert f"draws {draws:.1%} (was 0.0%)" in told
    assert result.results["variant"][0] == "win.turn_limit=30" and result.results["verdict"][0].startswith("nearest")


def test_the_fairest_deal_is_the_nearest_to_even_and_is_named_marked_and_saved():
    result = sim.layouts("retail", budget=1500, **QUICK)
    fresh = result.tables["layouts"].query("stage == 'confirm'").set_index("layout")["first_score"]
    (boards,) = blocks(result, Boards)
    (marked,) = (deal for deal in boards.deals if deal.marked)
    assert abs(fresh[marked.layout] - 0.5) == (fresh - 0.5).abs().min()
    assert f"is {marked.name}, {marked.layout}: {fresh[marked.layout]:.1%}" in result.answer
    assert "chosen as the nearest to 50% on fresh games" in result.answer
    assert sim.Game("here/fairest.yaml").layout == marked.layout


def test_layouts_gives_one_count_of_deals(monkeypatch):
    monkeypatch.setattr("sim.report.publish.render_report", render_report)
    # 16 deals are sampled from the 8 that can occur.
    board = {"board.layout": "blue blue", "board.spare": ["red", "red", "green"], "board.rotate": False}
    result = sim.layouts("base", sets=board, budget=600, **QUICK)
    distinct = result.tables["games"]["layout"].nunique()
    assert distinct < len(result.findings.screen.series.layouts) == 16
    assert f"a sample of the deals: {distinct} of them" in all_that_is_said(result)
    assert "16 deals" not in result.page.read_text("utf-8")


def test_a_ladder_opens_with_its_strongest_bot_and_shows_all():
    result = sim.ladder("base", games=8, **QUICK | {"bots": "greedy,random"})
    assert [each.name for each in result.report.shown] == ["greedy vs greedy", "random vs random", "greedy vs random"]
    assert result.report.featured.name == "greedy vs greedy"
    assert "style" not in result.answer


def test_a_ladder_does_not_call_styles_skill():
    Path("styles.yaml").write_text("bots.meek: {kind: greedy, weights: {capture: 0, small: 0, medium: 0, big: 0}}")
    report = sim.ladder("styles.yaml", games=20, **QUICK | {"bots": "meek,greedy"}).report
    assert report.question == "Which style does best in styles?"
    assert report.answer[0].startswith("Of these styles, greedy does best in styles: greedy scores")
    assert report.notes[0].startswith("greedy and meek differ in style, not in skill")


@pytest.mark.parametrize(
    ("study", "asked"),
    [
        ("run", {"games": 6}),
        ("compare_configs", {"games": 6}),
        ("sweep", {"games": 6, "vary": "win.turn_limit=5", "goals": "turns=..9"}),
        ("tune", {"games": 6, "vary": "win.turn_limit=5", "goals": "turns=..9", "budget": 1000}),
        ("layouts", {"games": 6}),
        ("ladder", {"games": 6, "bots": "one,other"}),
    ],
)
def test_every_study_says_when_its_games_are_copies(study, asked):
    Path("stiff.py").write_text(FIRST_MOVE)
    tokens = {f"tokens.{name}": 0 for name in ("fisherman", "plankton", "birth", "spin")}
    configs = ["base", "retail"][: 1 + (study == "compare_configs")]
    options = QUICK | {"bots": "one", "plugins": "stiff.py", "sets": FIXED | tokens | {"win.turn_limit": 6}} | asked
    answer = getattr(sim, study)(*configs, **options).answer.splitlines()
    assert "no verdict" in answer[0].lower()
    assert "copies of only 1 game" in answer[0] or "the same few games repeat" in " ".join(answer)
    assert "stall" not in " ".join(answer)


def test_the_answer_names_what_never_came_into_play():
    rules = "house_rules.late: {when: turn_start, if: {behind_by: 9}, do: [extra_step]}"
    Path("idle.yaml").write_text(f"{rules}\ntokens.spin: 0")
    answer = sim.run("idle.yaml", games=40, **QUICK).answer
    assert "In 40 games of idle, the house rule late never fired. What never comes into play is not tested." in answer
    assert "never" not in sim.run("base", games=40, **QUICK | {"out": "base"}).answer
