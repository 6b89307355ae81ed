"""Each flaw is built into retail by a rule that leaves no doubt about it, and the review must name it."""

import shlex

import pytest
import yaml

import sim
from sim.report.document import Concern

pytestmark = pytest.mark.slow

NO_TOKENS = dict.fromkeys(("fisherman", "plankton", "birth", "spin"), 0)
MARKED = {"blue": ".?./BXP/.W.", "red": ".P./WXB/.?.", "yellow": ".W./BXP/.?.", "green": ".W./BXP/.?."}
SHELTERED = {
    "spaces": {"reef": {"symbol": "X", "shelter": True}},
    "board": {"tiles": {"blue": ".X./XPX/.X.", "red": ".X./XBX/.X.", "yellow": ".X./XPX/.X.", "green": ".X./XBX/.X."}},
}


@pytest.fixture
def review(tmp_path, lbf):
    def review(ask, budget, **rules):
        (tmp_path / "flawed.yaml").write_text(yaml.safe_dump({"extends": "retail", **rules}), "utf-8")
        return sim.review("flawed.yaml", ask=ask, budget=budget, seed=1, jobs=1, quiet=True, out="the review")

    return review


def warned(result):
    rows = result.tables["review"].query("verdict == 'warning'")
    return dict(zip(zip(rows["question"], rows["subject"], strict=True), rows["value"], strict=True))


def follow(result, lbf, title):
    """Runs both commands of a finding, with few games. Returns the replay."""
    blocks = (block for section in result.report.front for block in section.blocks)
    concern = next(block for block in blocks if isinstance(block, Concern) and title in block.title)
    lbf("", *shlex.split(concern.command)[1:], "--games", 2, "--jobs", 1)
    series = concern.series
    return lbf("replay", result.folder, concern.game, "--stage", series.stage, "--variant", series.name).out


def test_a_space_that_wins_the_game(review, lbf):
    throne = {"throne": {"symbol": "X", "effects": ["win"]}}
    result = review("worth", 3_000, spaces=throne, board={"tiles": MARKED}, tokens=NO_TOKENS)
    assert warned(result)["worth", "throne"] < 0.05
    assert "\n1. The game turns on throne spaces." in result.answer
    assert "throne" in follow(result, lbf, "turns on throne")


def test_an_inert_space_and_a_rule_that_never_fires(review, lbf):
    result = review(
        "worth",
        7_000,
        spaces={"sand": {"symbol": "X"}},
        board={"tiles": {"blue": ".../.X./...", "red": "P../.../...", "yellow": "..P/.../...", "green": "P../.../..P"}},
        house_rules={"late": {"when": "turn_start", "if": {"behind_by": 1}, "do": ["extra_step"]}},
        fish={"supply": {"big": 0}},
        win={"captures": 1, "turn_limit": 30},
        tokens=NO_TOKENS,
    )
    assert {("worth", "powers of sand"), ("worth", "house rule late")} <= warned(result).keys()
    follow(result, lbf, "The sand space may as well be sea")
    follow(result, lbf, "The house rule late changes little")


def test_a_first_turn_win(review, lbf):
    rule = {"feast": {"when": "step", "if": {"on": "plankton"}, "do": ["win"]}}
    result = review("opening,seat", 1_000, house_rules=rule)
    assert warned(result)["opening", "forced win"] > 0.5
    assert warned(result)["seat", "club"] > 0.55
    assert "\n1. The first player can force a win in turn 1." in result.answer
    replay = follow(result, lbf, "can force a win")
    assert "Turn 1" in replay and "Turn 2" not in replay
    follow(result, lbf, "edge between club")


def test_a_shelter_that_makes_hiding_pay(review, lbf):
    result = review("strategy", 2_000, **SHELTERED, win={"turn_limit": 50, "at_limit": "most_captures"})
    assert warned(result)["strategy", "get ahead and hide"] > 0.5
    follow(result, lbf, "hiding pays")


def test_a_shelter_that_lets_the_loser_force_a_draw(review, lbf):
    result = review("stalling", 1_000, **SHELTERED, win={"turn_limit": 50})
    assert warned(result)["stalling", "draw seeker"] > 0.8
    # If the most captures win, no player who is behind can draw.
    assert result.tables["review"].set_index("subject")["value"]["draw seeker with quiet_turns 20"] == 0
    assert "A remedy for stalling" in result.page.read_text("utf-8")
    follow(result, lbf, "hold out for a draw")


def test_a_game_of_pure_chance(review, lbf):
    """Every step draws one of eight tokens, and one of them wins."""
    result = review(
        "luck",
        2_000,
        board={"tiles": dict.fromkeys(MARKED, ".../.../...")},
        tokens=NO_TOKENS | {"blank": 7, "jackpot": 1},
        token_effects={"jackpot": ["win"]},
        house_rules={"lottery": {"when": "step", "do": ["draw"]}},
    )
    assert warned(result)["luck", "play"] < 0.05
    assert 0.4 < warned(result)["luck", "weaker player"] < 0.6
    follow(result, lbf, "Skill hardly counts")


def test_a_long_foregone_ending(review, lbf):
    """Whoever leads gains two points a turn, and needs sixty. Lost fish come back, so no wipeout cuts that short."""
    rules = {
        "interest": {"when": "turn_start", "if": {"ahead_by": 1}, "do": ["score", "score"]},
        "spawn": {"when": "turn_start", "if": {"fish_at_most": 3}, "do": ["birth"]},
    }
    win = {"captures": 60, "min_fish": 1}
    result = review("arc", 1_000, house_rules=rules, win=win, rules={"lost_figures": "return"})
    assert warned(result)["arc", "leader halfway"] > 0.9
    follow(result, lbf, "is foregone")
