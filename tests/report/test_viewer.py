"""The replay viewer in a browser."""

from dataclasses import replace

import pytest

from sim.config import from_dict, load
from sim.engine.game import Game
from sim.report.html import render_replay
from sim.report.html.rendering import render
from sim.report.html.room import Room
from sim.runner.replay import Recording, replay

SEEN = """viewer => {
  const layer = name => Object.fromEntries([...viewer.querySelectorAll(`[data-layer=${name}] use`)].map(
    art => ["abcdef"[art.x.baseVal.value] + (6 - art.y.baseVal.value), art.getAttribute("href").slice(1)]));
  const counts = [...viewer.querySelectorAll("[data-count]")].map(count => Number(count.textContent));
  return {fish: layer("fish"), spaces: layer("spaces"), counts};
}"""


@pytest.fixture(scope="module")
def run(small_run):
    return small_run(games=40)


@pytest.fixture(scope="module")
def recording(run):
    """A game in which a tile is turned."""
    (series,) = run.manifest.series
    events = run.events(series)
    return replay(run, series, int(events["game"][events["decision"] == "spin"].iloc[0]), {})


@pytest.fixture
def page(recording, open_page):
    return open_page(render_replay("A game", load("retail"), ("greedy", "greedy"), recording))


def as_seen(game):
    players = [count for seat in ("first", "second") for count in (game.captures[seat], *game.supplies[seat].values())]
    return {
        "fish": {space: f"{fish.seat}-{fish.size}" for space, fish in game.fish.items()},
        "spaces": {space: kind for space, kind in game.spaces.items() if kind != "sea"},
        "counts": players + [game.pile.get(name, 0) for name, count in game.config.tokens.items() if count],
    }


def played(page):
    return int(page.inner_text(".played"))


def test_every_frame_shows_the_state_of_the_engine_forwards_and_backwards(page, recording):
    game = Game(load("retail"), layout=recording.layout)
    states = [as_seen(game)]
    for action in recording.actions:
        game.play(action)
        states.append(as_seen(game))
    walk = f"""([button, steps]) => Array.from({{length: steps}}, () => {{
      const seen = ({SEEN})(document.querySelector(".viewer"));
      document.querySelector(`[data-go=${{button}}]`).click();
      return seen;
    }})"""
    page.get_by_label("To the start").click()
    assert page.evaluate(walk, ["next", len(states)]) == states
    assert page.evaluate(walk, ["back", len(states)]) == states[::-1]


def test_each_replay_of_a_report_ends_in_its_stored_result(run, report_html, open_page):
    page, games = open_page(report_html(run)), run.games(run.manifest.series[0])
    for title in ("Typical", "Shortest", "Greatest comeback"):
        page.get_by_role("button", name=title).click()
        page.keyboard.press("End")
        shown = page.locator(".replay:visible")
        row = games.iloc[int(shown.get_attribute("data-game"))]
        assert shown.locator(".status").inner_text() == (
            f"The {row.winner} player wins by {row.reason} in turn {row.turns}."
        )
        captures = shown.locator("[data-count$=captures]").all_inner_texts()
        assert captures == [str(row.first_captures), str(row.second_captures)]
        assert shown.locator(".played").inner_text() == str(row.actions)


def test_keys_and_slider(page, recording):
    assert played(page) == 6  # three fish each are placed
    last = len(recording.actions)
    for key, expected in [("ArrowRight", 7), ("End", last), ("ArrowRight", last), ("Home", 0), ("ArrowLeft", 0)]:
        page.keyboard.press(key)
        assert played(page) == expected
    page.get_by_role("slider").fill("1")
    assert recording.actions[0].removeprefix("place:") in page.inner_text(".sentence")
    page.get_by_role("slider").press("ArrowRight")
    assert played(page) == 2


def test_play_runs_until_paused_and_stops_at_the_end(page, recording):
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.keyboard.press("Space")
    page.clock.run_for(3_000)
    page.get_by_role("button", name="Pause").click()
    paused_at = played(page)
    page.clock.run_for(3_000)
    assert 7 < paused_at == played(page) < len(recording.actions)
    page.keyboard.press("Space")
    page.clock.run_for(1_000 * len(recording.actions))
    assert played(page) == len(recording.actions)
    assert page.inner_text("[data-go=play]") == "Play"


def test_hostile_titles_bots_and_sentences_stay_text(recording, open_page, monkeypatch):
    hostile = "</script><img src=x onerror=alert(1)><!--"
    monkeypatch.setattr("sim.report.html.film.narrate", lambda *_: hostile)
    page = open_page(render_replay(hostile, replace(load("retail"), name=hostile), (hostile, "b"), recording))
    assert page.title() == page.inner_text("h1") == page.inner_text(".sentence") == hostile
    assert page.locator("img").count() == 0


def test_another_engine_version_is_told_in_place_of_the_replays(small_run, report_html, open_page):
    run = small_run()
    run.manifest.engine_version = 0
    page = open_page(report_html(run))
    assert "played by engine version 0" in page.inner_text("#replay-1")
    assert page.locator(".viewer").count() == 0


def test_a_game_that_goes_differently_is_told_in_place_of_its_replay(small_run, report_html):
    run = small_run()
    run.manifest.seed = 2
    assert "went differently when played again" in report_html(run)


def test_the_longest_game_on_the_largest_board_keeps_its_ending(open_page):
    config = from_dict(
        {
            "board": {"tiles": {"sea": ". .\n. .\n"}, "layout": ("sea " * 13 + "\n") * 13},
            "fish": {"start": 1},
            "turn": {"steps": 1},
            "win": {"turn_limit": 10_000},
        }
    )
    shuffling = ["a1-a2", "z26-z25", "a2-a1", "z25-z26"] * 2_500
    recording = Recording(Game(config).layout, ["place:a1", "place:z26", *shuffling], "draw", "turn_limit", 10_000)
    page = open_page(render("replay.html", Room(), title="", config=config, bots=("a", "b"), recording=recording))
    assert "skips 8,502 actions" in page.inner_text(".cut")
    page.keyboard.press("End")
    assert page.inner_text(".status") == "A draw in turn 10,000: the turn limit was reached."
    assert page.locator('[data-layer=fish] [x="25"][y="0"]').get_attribute("href") == "#second-small"
