"""The replay viewer in a browser."""

from dataclasses import replace

import pytest

from sim.config import from_dict, load
from sim.engine.game import Game
from sim.report.html import render_replay
from sim.report.html.rendering import PageLimits, render
from sim.report.narration import play_and_narrate
from sim.report.outcome import turning_point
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


@pytest.mark.parametrize("button", ["back", "next", "start", "play"])
def test_space_plays_and_pauses_whichever_button_was_pressed_last(page, button):
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.click(f"[data-go={button}]")
    if button == "play":
        page.keyboard.press("Space")
    before = played(page)
    page.keyboard.press("Space")
    assert (page.inner_text("[data-go=play]"), played(page)) == ("Pause", before + 1)
    page.keyboard.press("Space")
    assert (page.inner_text("[data-go=play]"), played(page)) == ("Play", before + 1)


@pytest.fixture
def with_chances(recording, open_page):
    """The winner's chances leap at action 10."""
    own = [0.3] * 9 + [0.9] * (len(recording.actions) - 9)
    chances = own if recording.winner == "first" else [1 - each for each in own]
    return open_page(render_replay("A game", load("retail"), ("a", "b"), recording._replace(chances=chances)))


@pytest.mark.parametrize(("width", "height"), [(667, 320), (844, 390), (375, 600), (1280, 640)])
def test_board_chances_and_buttons_fit_on_the_screen_together(with_chances, width, height):
    with_chances.set_viewport_size({"width": width, "height": height})
    boxes = [with_chances.locator(part).bounding_box() for part in (".viewer .board", ".chances", ".controls")]
    assert max(box["y"] + box["height"] for box in boxes) - min(box["y"] for box in boxes) <= height
    assert max(box["x"] + box["width"] for box in boxes) <= width
    assert min(boxes[0]["width"], boxes[0]["height"]) >= 240


def test_the_turning_point_is_marked_and_leads_to_its_action(with_chances, recording):
    with_chances.get_by_label("To the turning point").click()
    assert played(with_chances) == 10
    assert f"the {recording.winner} player's chances go from 30% to 90%" in with_chances.inner_text(".panel")
    line, mark, now = (with_chances.locator(f".chances {part}").bounding_box() for part in ("svg", "button", ".now"))
    assert mark["x"] + mark["width"] / 2 == pytest.approx(now["x"], abs=1)
    height = 1 - (mark["y"] + mark["height"] / 2 - line["y"]) / line["height"]
    assert height == pytest.approx(0.9 if recording.winner == "first" else 0.1, abs=0.03)


def test_a_game_without_chances_has_no_line(page):
    assert page.locator(".chances").count() == 0


@pytest.mark.parametrize(
    ("chances", "winner", "index"),
    [
        ([0.5, 0.95, 0.4, 0.6, 0.9, 1], "first", 4),  # the leap that was thrown away again does not count
        ([0.5, 0.95, 0.4, 0.3, 0.1, 0], "second", 2),
        ([0.6, 0.7, 0.95, 1], "first", 2),
        ([0.5, 0.2, 0.1, 1], "first", 3),
        ([1, 1], "first", None),
        ([0.5, 0.9, 0.5], "draw", None),
    ],
)
def test_the_turning_point_is_the_winners_greatest_lasting_gain(chances, winner, index):
    assert turning_point(chances, winner) == index


def test_hostile_titles_bots_and_sentences_stay_text(recording, open_page, monkeypatch):
    hostile = "</script><img src=x onerror=alert(1)><!--"
    monkeypatch.setattr(
        "sim.report.html.replay_frames.play_and_narrate", lambda *play: play_and_narrate(*play)._replace(text=hostile)
    )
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


@pytest.mark.slow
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
    facts = {"title": "", "configs": [config], "config": config, "bots": ("a", "b"), "recording": recording}
    page = open_page(render("replay.html", PageLimits(), **facts))
    assert "skips 8,502 actions" in page.inner_text(".cut")
    page.keyboard.press("End")
    assert page.inner_text(".status") == "A draw in turn 10,000: the turn limit was reached."
    assert page.locator('[data-layer=fish] [x="25"][y="0"]').get_attribute("href") == "#second-small"
