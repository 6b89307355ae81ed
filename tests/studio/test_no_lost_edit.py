"""The editor loses no edit and shows nothing false, whatever the network, other programs and other tabs do."""

import re

import pytest

from sim.config import load
from tests.studio.pages import button, expect, field, link

pytestmark = pytest.mark.slow
EDIT = "**/api/editor/edit"
MORE = "Captures to win: more"


@pytest.fixture
def page(visit, studio):
    studio.write("mine.yaml", "extends: retail\nwin.captures: 3\n")
    page = visit()
    page.context.route("**/api/editor/estimate", lambda _: None)  # never answered, so no games are played
    link(page.get_by_role("article", name="mine"), "mine").click()
    button(page, "Rules").click()
    return page


def saved(page, studio):
    button(page, "Save").click()
    expect(page.locator(".state")).to_have_text("Saved")
    return studio.read("mine.yaml")


def test_a_form_edit_and_typing_both_count_whenever_the_answer_comes(page, studio):
    held = []
    page.route(EDIT, lambda route: held.append(route), times=1)
    with page.expect_request(EDIT):
        button(page, MORE).click()
        field(page, "YAML").focus()
    page.keyboard.press("Control+End")
    page.keyboard.type("run.bots: [")
    held[0].continue_()
    expect(page.get_by_text("The forms cannot read the YAML")).to_be_visible()
    page.keyboard.type("greedy, greedy]")
    expect(field(page, "YAML")).to_have_value(re.compile("captures: 4"))
    page.keyboard.type("  # quick")
    assert saved(page, studio) == "extends: retail\nwin.captures: 4\nrun.bots: [greedy, greedy]  # quick"


def test_an_edit_whose_request_fails_is_sent_again(page, studio, visit):
    page.route(EDIT, lambda route: route.abort())
    button(page, MORE).click()
    expect(page.get_by_text("only in this tab")).to_be_visible()
    page.unroute(EDIT)
    assert saved(page, studio) == "extends: retail\nwin.captures: 4\n"
    visit.faults[:] = [fault for fault in visit.faults if "ERR_FAILED" not in fault]


def test_a_draft_outlives_its_tab_and_the_studio_and_is_marked(page, studio, visit):
    button(page, MORE).click()
    link(page, "Variants").click()
    expect(link(page, "Has changes that are not saved")).to_be_visible()
    page.close()
    studio.stop()
    studio.start()
    studio.post("variants/rename", ref="mine.yaml", name="ours")
    assert studio.get("editor/open", ref="ours.yaml")["text"] == "name: ours\nextends: retail\nwin.captures: 4\n"
    assert load(studio.folder / "ours.yaml").win.captures == (3, 3)


def test_the_page_follows_what_others_do_to_the_file(page, studio):
    studio.write("mine.yaml", "extends: retail\nwin.captures: 7\n")
    expect(field(page, "Captures to win")).to_have_value("7")
    expect(page.locator(".state")).to_have_text("Saved")
    button(page, MORE).click()
    expect(field(page, "YAML")).to_have_value(re.compile("captures: 8"))
    studio.write("mine.yaml", "extends: retail\nwin.captures: 2\n")
    button(page, "Drop my changes").click()
    expect(field(page, "Captures to win")).to_have_value("2")
    studio.post("variants/rename", ref="mine.yaml", name="ours")
    expect(page).to_have_url(re.compile("ours.yaml"))
    studio.post("variants/delete", ref="ours.yaml")
    expect(page.get_by_text("ours.yaml was moved or deleted")).to_be_visible()


def test_a_painted_space_takes_a_new_symbol_and_the_children_are_named(page, studio):
    studio.write("mine.yaml", "spaces.kelp.symbol: K\nboard.tiles.red: KP./.BW/.?.\n")
    studio.write("child.yaml", "extends: mine\nhouse_rules.x: {when: step, if: {on: kelp}, do: [score]}\n")
    button(page, "Spaces").click()
    field(page, "Symbol").press("x")
    expect(page.locator(".toolbar")).to_contain_text("also changes child")
    saved(page, studio)
    assert load(studio.folder / "child.yaml").board.tiles["red"][0] == "XP."
    button(page, "Remove kelp").click()
    expect(page.get_by_text("This would break child")).to_be_visible()
    expect(button(page, "Save")).to_be_disabled()


def test_an_answer_that_arrives_while_the_editor_is_left_does_not_bring_it_back(page):
    # The editor writes its address at each answer, which may come before the page hears of the new one.
    page.evaluate("const editor = location.href; location.hash = '#/history'; history.replaceState(null, '', editor)")
    expect(page.get_by_role("heading", level=1)).to_have_text("History")
