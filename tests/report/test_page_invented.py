"""Invented rules on the page: their art, their legend, their counts and their replays."""

import re
from html import unescape

import pytest

from sim.analysis.columns import Columns
from sim.config import builtin_names, load, load_builtin
from sim.engine.game import Game
from sim.report.html import render_replay
from sim.report.html.art import looks
from sim.report.html.boards import draw_deal, legend
from sim.report.html.evidence.places import visits
from sim.report.html.evidence.trace import Trace
from sim.report.html.variant import card
from sim.report.rulebook import house_rule_sentence, invented_rules
from sim.runner.replay import Recording, replay

ALL_AT_ONCE = {
    "spaces": {
        "seaweed": {"symbol": "H", "shelter": True},
        "cave": {"symbol": "C", "open_to": ["small"], "uses": "once_per_player", "effects": ["grow"]},
        "pearl": {"symbol": "X", "effects": ["score"], "uses": "once"},
        "wall": {"symbol": "R", "open_to": []},
    },
    "board": {
        "tiles": {"south": ">..\nCHR\n?X.\n", "north": "...\n...\n...\n"},
        "layout": "north\nsouth\n",
        "shuffle": False,
        "rotate": False,
        "wrap": True,
    },
    "fish": {"start": 1, "supply": {"huge": 1}},
    "tokens": {"fisherman": 0, "spin": 0, "birth": 0},
    "rules": {"kept_tokens": ["plankton"]},
    "win": {"quiet_turns": 6},
    "house_rules": {
        "late": {"when": "turn_start", "if": {"from_turn": 199}, "do": ["score"]},
        "pearl_diver": {"when": "step", "if": {"on": "pearl"}, "do": ["extra_step"]},
    },
}
GAME = load("base", ALL_AT_ONCE)


def test_eight_spaces_have_eight_shapes_and_their_own_letters():
    spaces = {f"rock_{letter}": {"symbol": letter, "shelter": True} for letter in "ACDEFGHI"}
    found = looks(load("base", {"spaces": spaces}))
    assert len({look.motif for look in found.values()}) == 8
    assert [look.letter for look in found.values()] == list("ACDEFGHI")


def test_a_space_looks_like_its_name_or_else_its_rules():
    motifs = {name: look.motif for name, look in looks(GAME).items()}
    assert (motifs["seaweed"], motifs["pearl"], motifs["cave"]) == ("weed", "shell", "rock")
    assert looks(load("base", {"spaces.lair": {"symbol": "L", "shelter": True}}))["lair"].motif == "weed"


@pytest.mark.parametrize(
    ("degrees", "arrow"),
    [(0, (0, 3, "right")), (90, (2, 3, "down")), (180, (2, 5, "left")), (270, (0, 5, "up"))],
)
def test_a_current_turns_with_its_tile(degrees, arrow):
    x, y, way = arrow
    assert (x, y, f"current-{way}") in draw_deal(GAME, f"north@0/south@{degrees}").features


def test_the_board_that_is_shown_can_be_dealt():
    config = load("base", {"board.mirror": True, "board.turns.green": [90, 270]})
    assert card("", config).layout == "green@270 yellow@180/yellow@0 green@90"


def test_a_token_that_is_now_kept_is_marked_as_changed():
    found = card("", load("base", {"rules.kept_tokens": ["spin"]}), load("base"))
    assert [found.pile.rows[number][0] for number in found.pile.marked] == ["spin"]
    assert {rule.text for rule in found.own_rules} == found.new_sentences


def test_the_legend_has_the_spaces_and_marks_of_the_tiles_and_no_others():
    lines = legend(GAME)
    kinds = [line.text.split()[0].strip(":") for line in lines if not line.art.startswith("mark-")]
    assert sorted(kinds) == ["Cave", "Current", "Pearl", "Seaweed", "Surprise", "Wall"]
    marks = {line.art.removeprefix("mark-") for line in lines if line.art.startswith("mark-")}
    assert marks == {"shelter", "closed", "limited", "once", "once_per_player", "wrap"}
    assert not any(line.art.startswith("mark-") for line in legend(load("retail")))


def test_a_game_without_huge_figures_shows_huge_nowhere(small_run, report_html):
    assert "huge" not in report_html(small_run(games=3))


@pytest.mark.parametrize("name", [name for name in builtin_names() if load_builtin(name).is_invented])
@pytest.mark.slow
def test_each_built_in_tells_its_rules_and_has_every_picture_that_it_uses(name, small_run, report_html):
    html = report_html(small_run(load_builtin(name), games=3, bots=("random", "random")))
    assert all(rule.text in unescape(html) for rule in invented_rules(load_builtin(name)))
    assert set(re.findall(r'<use href="#([^"]+)"', html)) <= set(re.findall(r' id="([^"]+)"', html))


@pytest.mark.slow
def test_the_report_counts_what_came_into_play_and_the_new_endings(small_run, report_html, open_page):
    run = small_run(GAME, games=20, bots=("random", "random"))
    (series,) = run.manifest.series
    page = open_page(report_html(run))
    rows = page.locator("#usage tbody tr").evaluate_all("rows => rows.map(row => [...row.cells].map(c => c.innerText))")
    times = {what: often.split()[0] for what, often, _ in rows}
    assert times["The house rule late fires"] == "never"
    assert "The house rule late never fired in 20 games" in page.inner_text("#usage")
    pearl_steps = (run.events(series)[["decision", "row", "column"]] == ["step", 0, 1]).all(axis=1).sum()
    assert float(times["The house rule pearl_diver fires"]) == pytest.approx(pearl_steps / 20, abs=0.051)
    assert not any("fisherman" in what for what in times)
    quiet = (run.games(series)["reason"] == "quiet").mean()
    assert quiet and f"{quiet:.1%}" in page.locator(".row", has_text="without a capture").inner_text()


def test_a_token_used_from_the_hand_is_no_step_on_the_map(small_run):
    run = small_run(GAME, games=20, bots=("random", "random"))
    (series,) = run.manifest.series
    actions = [action for number in range(20) for action in replay(run, series, number, {}).actions]
    assert any(action.startswith("use:") for action in actions)
    per_game = visits(Trace(Columns(run.games(series)), run.events(series)), GAME.board)
    assert 20 * per_game.sum() == pytest.approx(sum(":" not in action for action in actions))


@pytest.mark.slow
def test_the_viewer_shows_hands_marks_fired_rules_and_a_drift(open_page):
    actions = ["place:c1", "place:c6", "c1-b1", "b1-a1", "draw:plankton", "a1-a2", "c6-c5", "c5-c6", "a2-a3"]
    recording = Recording(Game(GAME).layout, actions, "draw", "quiet", 3)
    page = open_page(render_replay("A game", GAME, ("a", "b"), recording))

    def at(action):
        page.get_by_role("slider").fill(str(actions.index(action) + 1))

    def drawn(layer):
        return page.locator(f"[data-layer={layer}] use").evaluate_all(
            "all => all.map(each => `${each.dataset.space.split(' ')[0]} ${each.getAttribute('href')}`).sort()"
        )

    at("c1-b1")
    assert drawn("used") == ["b1 #used-first", "b1 #used-second"]
    assert page.inner_text(".fired").startswith(house_rule_sentence(GAME, "pearl_diver"))
    assert page.locator(".hand").all_inner_texts() == ["In hand: nothing"] * 2
    at("draw:plankton")
    assert page.locator(".fired").count() == 0
    assert [text.split() for text in page.locator(".hand").all_inner_texts()] == [
        ["In", "hand:", "1", "plankton"],
        ["In", "hand:", "nothing"],
    ]
    at("a2-a3")
    assert drawn("fish") == ["b3 #first-medium", "c6 #second-small"]
    assert page.get_attribute(".route", "d") == "M0.5 4.5L0.5 3.5M0.5 3.5L1.5 3.5"
    used = page.locator(".viewer use").evaluate_all("all => all.map(each => each.getAttribute('href'))")
    assert "#current-right" in used
    assert all(page.locator(f"[id='{picture[1:]}']").count() == 1 for picture in set(used))
