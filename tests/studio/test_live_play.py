"""Playing in Chromium: by mouse, touch and keyboard."""

import json
import random
import re
import threading

import pytest

from sim.config import load
from sim.engine.codes import DECISIONS
from sim.play.costly_moves import costliest_moves
from sim.play.record import played_game
from sim.play.saving import resumed, saved
from sim.play.seats import seated
from sim.play.session import Session
from sim.report.rulebook import token_meaning
from sim.runner.training.trainer import Trainer
from tests.studio.pages import button, expect, field, fits, link

# Whatever is played, the first two turns ask for every kind of decision.
EVERYTHING = """
board: {tiles: {blue: .../PPP/..., red: .../PPP/...}, layout: blue red/red blue, rotate: false}
turn: {pie: true, steps: 1}
rules: {growth: optional, kept_tokens: [gift]}
tokens: {fisherman: 0, plankton: 0, birth: 0, spin: 0, gift: 9}
token_effects.gift: [score]
fish: {start: 6, supply: {small: 9}, start_as: [medium, medium]}
house_rules:
  a: {when: turn_start, do: [birth, shrink_enemy, hook_enemy, spin]}
  b: {when: step, do: [jump, draw]}
win.turn_limit: 4
"""


def begin(page, opponent):
    field(page, "Opponent").select_option(opponent)
    button(page, "Start the game").click()
    settle(page)


def settle(page):
    expect(page.locator(".live")).to_have_attribute("aria-busy", "false")


def session_of(studio):
    (path,) = studio.folder.glob(".lbf-studio/games/*.json")
    return resumed(json.loads(path.read_text("utf-8"))["game"])


def marked(page):
    return set(page.locator(".pick.next").evaluate_all("marks => marks.map(mark => mark.dataset.key)"))


def test_two_people_make_every_kind_of_decision_by_touch(visit, studio):
    studio.write("all.yaml", EVERYTHING)
    page, met = visit("play?ref=all.yaml", phone=True), set()
    begin(page, "human")
    while not (game := session_of(studio).game).outcome:
        legal = game.legal_actions()
        liked = [
            each for each in legal if each.startswith("use:") or (each[2:3] == "-" and game.spaces[each[3:]] != "sea")
        ]
        action = next((each for each in liked if each.startswith("use:")), (liked or legal)[0])
        met |= {game.decision, action.partition(":")[0]}
        words = {"grow:yes": "Grow", "grow:no": "Stay as it is", "pie:keep": "Keep my side", "pie:swap": "Swap sides"}
        words |= {"left": "Turn it anticlockwise", "right": "Turn it clockwise", "gift": "Use gift"}
        for part in [action] if action in words else action.split(":")[1:] or action.split("-"):
            page.locator(f'.pick.next[data-key="{words.get(part, part)}"]').tap()
            if part == "gift":
                expect(page.locator(".task")).to_contain_text("for the gift token: you count one capture")
        settle(page)
        assert session_of(studio).game.history[len(game.history)] == action
    assert met >= {*DECISIONS, "use"} - {"draw", "roll", None}
    expect(page.locator(".log li span")).to_have_text([told.text for told in session_of(studio).log][::-1])
    expect(page.locator(".log li b").first).to_have_text(f"Turn {session_of(studio).log[-1].turn}")
    expect(page.locator(".log li b").last).to_have_text("Set-up")
    assert fits(page)
    expect(page.locator(".moves")).to_contain_text("recorded as game 1 of played-games.csv")
    assert tuple(played_game(studio.folder / "played-games.csv", 1).recording.actions) == game.history
    assert "error" not in studio.post("studies/check", study="playtests", values={"file": "played-games.csv"})


def test_marks_actions_a_pass_and_the_die(visit, studio):
    studio.write(
        "ice.yaml",
        """
extends: retail
fish.start: 1
win.min_fish: 1
marks.ice: {stuck: true}
house_rules:
  freeze: {when: game_start, do: [{mark: {as: ice, whose: own}}]}
  feast: {when: action, uses: once_per_player, do: [grow]}
  gust: {when: turn_end, if: {die: [6]}, do: [score]}
""",
    )
    page = visit("play?ref=ice.yaml")
    begin(page, "human")
    for _ in range(4):
        page.locator(".pick.next").first.click()
        settle(page)
    expect(page.locator('[data-layer="badges"] use')).to_have_count(2)
    expect(page.locator(".panel")).to_contain_text("Mark ice: a fish that has it cannot step.")
    button(page, "Pass").click()
    expect(page.locator(".log")).to_contain_text("The first player rolls a")
    settle(page)
    button(page, "Feast (1 step)").click()
    expect(page.locator(".task")).to_contain_text("for the action feast: the fish grows one size")
    page.locator(".pick.next").first.click()
    expect(page.locator(".player.second").get_by_text("Used up: feast")).to_be_visible()
    assert [action.split(":")[0] for action in session_of(studio).game.history[4:7]] == ["pass", "roll", "act"]


def test_against_a_bot_by_keyboard_with_hint_undo_and_reload(visit, studio):
    page = visit("play?ref=retail")
    begin(page, "greedy")
    for placed in range(3):
        assert marked(page) == {action.removeprefix("place:") for action in session_of(studio).legal_actions()}
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(page.locator('[data-layer="fish"] [href^="#first"]')).to_have_count(placed + 1)
        settle(page)
    before = session_of(studio)
    assert marked(page) == {action[:2] for action in before.legal_actions()}

    page.keyboard.press("h")
    expect(page.locator(".advice")).to_have_text(f"Master would play this: {before.hint().text}")
    page.locator(".pick.next.hinted").click()
    expect(page.locator(".log li span").filter(has_text=" moves ").last).to_have_text(before.hint().text)
    settle(page)
    log = page.locator(".log li").all_text_contents()
    studio.stop()
    studio.start()
    page = visit("play")
    link(page, "Go on").click()
    settle(page)
    page.reload()
    expect(page.locator(".log li")).to_have_text(log)
    settle(page)
    page.keyboard.press("u")
    expect(page.locator(".log li")).to_have_count(len(before.log))
    assert session_of(studio).game.fish == before.game.fish


def test_training_is_shown_and_holds_up_nothing_else(visit, studio, monkeypatch):
    may_finish = threading.Event()

    def ready(trainer, player, variants):
        if player.is_learned and not may_finish.is_set():
            trainer._progress("Training the club for mine", 0.25)
            may_finish.wait()
        return as_usual(trainer, player, [load("retail")])

    as_usual = Trainer.ready
    monkeypatch.setattr(Trainer, "ready", ready)
    studio.write("mine.yaml", "extends: retail\nrules.ganging_up: true\nwin.turn_limit: 177\n")
    page = visit("play?ref=mine.yaml")
    expect(field(page, "Opponent")).to_have_value("club")
    button(page, "Start the game").click()
    expect(page.get_by_role("status")).to_contain_text("Training the club for mine: 25%")
    begin(page, "greedy")
    button(page, "Hint").click()
    expect(page.locator(".advice")).to_contain_text("25%")
    button(page, "Ask a simpler bot now").click()
    expect(page.locator(".advice")).to_contain_text("Tactician would play")
    may_finish.set()
    button(page, "Hint").click()
    expect(page.locator(".advice")).to_contain_text("Master would play")


def test_a_stale_page_or_an_illegal_action_changes_nothing(studio):
    game = studio.post("games/begin", ref="retail", first="human", second="human")["id"]
    assert studio.post("game/play", id=game, played=3, action="place:a1") == {"is_stale": True}
    assert "error" in studio.post("game/play", id=game, played=0, action="place:a6")
    assert session_of(studio).log == ()
    assert "must be a person" in studio.post("games/begin", ref="retail", first="greedy", second="greedy")["error"]


@pytest.mark.parametrize("seat", ["first", "second"])
def test_a_game_says_who_you_are_how_it_is_lost_and_whether_you_won(visit, studio, seat):
    # The first player scores as the first turn begins, and so wins.
    studio.write("gift.yaml", "extends: retail\nwin.captures: 1\nhouse_rules.a: {when: turn_start, do: [score]}\n")
    page = visit("play?ref=gift.yaml")
    field(page, "You play").select_option(seat)
    begin(page, "greedy")
    expect(page.locator(".task")).to_contain_text(f"Your move, as the {seat} player")
    expect(page.locator(".pile")).to_contain_text(f"fisherman {token_meaning(load('retail'), 'fisherman')}")
    for _ in range(3):
        page.locator(".pick.next").first.click()
        settle(page)
    expect(page.locator(f".player.{seat}")).to_contain_text(
        re.compile(r"player: you.*of 1 to win.*on the board: 3, and fewer than 2 loses", re.S)
    )
    expect(page.locator(".task")).to_contain_text("You won!" if seat == "first" else "You lost.")

    button(page, "Play again").click()
    expect(page.locator(".task")).to_contain_text(f"Your move, as the {seat} player")
    players = ["human", "greedy"] if seat == "first" else ["greedy", "human"]
    assert [game["players"] for game in studio.get("games")["games"]] == [players, players]


@pytest.mark.slow
def test_the_costliest_moves_are_shown_on_the_board(visit, studio):
    config, dice = load("retail"), random.Random(3)
    session = Session(config, seated(("human", "tactician"), config, {}), seed=1)
    while [*session.advance()] or not session.game.outcome:
        if session.waits_for:
            session.act(dice.choice(session.legal_actions()))
    (studio.folder / ".lbf-studio/games").mkdir(parents=True)
    studio.write(".lbf-studio/games/one.json", json.dumps({"game": saved(session)}))
    worst = costliest_moves(session)[0]

    def fish():
        return set(page.locator('[data-layer="fish"] use').evaluate_all("all => all.map(fish => fish.dataset.space)"))

    def framed(kind):
        frame = page.locator(f"g.{kind} rect")
        return f"{'abcdef'[int(float(frame.get_attribute('x')))]}{6 - int(float(frame.get_attribute('y')))}"

    page = visit("game?id=one")
    button(page, "Show the costliest moves").click()
    expect(page.locator(".task")).to_contain_text(f"Turn {worst.turn}: your chances fell from {worst.before:.0%}")
    assert fish() == set(worst.position.fish) != set(session.game.fish)
    assert (framed("played-move"), framed("better-move")) == (worst.action[-2:], worst.better[-2:])
    button(page, "The end").click()
    expect(page.locator(".task")).to_contain_text("You lost.")
    assert fish() == set(session.game.fish)
