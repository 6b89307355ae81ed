"""The list of variants and the editor, in Chromium."""

import random
import re

import pytest

from sim.config import builtin_names, load, rules_dict, to_yaml
from sim.config.reading.files import builtin_source
from sim.config.schema.catalogue import CATALOGUE
from tests.studio.pages import button, expect, field, fits, give_name, link
from tests.variants import random_variant

TABS = ("Board", "Spaces", "Tokens", "Fish", "Marks", "Rules", "House rules", "Bots", "About")


def save(page):
    button(page, "Save").click()
    expect(page.locator(".state")).to_have_text("Saved")


def test_variants_are_created_copied_renamed_and_deleted_with_undo(visit, studio):
    page = visit(phone=True)
    expect(page.get_by_role("article")).to_have_count(len(builtin_names()))
    button(page.get_by_role("article", name="whale"), "Make a variant").click()
    give_name(page, "retail", "Create")
    expect(page.get_by_role("dialog")).to_contain_text("taken by a built-in game")
    give_name(page, "Big one", "Create")
    expect(page.get_by_role("heading", level=1)).to_have_text("Big one")
    assert studio.read("big-one.yaml") == "name: Big one\nextends: built-in whale\n"

    link(page, "Variants").click()
    card = page.get_by_role("article", name="Big one", exact=True)
    expect(card).to_contain_text("From whale")
    expect(card.locator("svg.board")).to_be_visible()
    button(card, "Copy").click()
    give_name(page, "Twin", "Copy")
    button(page.get_by_role("article", name="Twin"), "Rename").click()
    give_name(page, "Other", "Rename")
    button(page.get_by_role("article", name="Other"), "Delete").click()
    expect(button(page, "Undo")).to_be_visible()
    assert [path.name for path in studio.folder.glob("*.yaml")] == ["big-one.yaml"]
    button(page, "Undo").click()
    button(page.get_by_role("article", name="Other"), "Delete").click()
    expect(page.get_by_text("Deleted (1)")).to_be_visible()
    page.reload()
    page.get_by_text("Deleted (1)").click()
    button(page, "Bring back other.yaml").click()
    expect(page.get_by_role("article", name="Other")).to_be_visible()
    assert studio.read("other.yaml") == "name: Other\nextends: built-in whale\n"
    assert fits(page)


def test_a_game_is_invented_from_the_menus(visit, studio):
    studio.write("mine.yaml", "# My idea.\nextends: retail\nwin.captures: 3  # short\n")
    page = visit("edit?ref=mine.yaml")
    button(page, "Spaces").click()
    button(page, "New space").click()
    give_name(page, "sea weed", "Add")
    field(page, "Shelter").check()
    button(page, "Paint it on a tile").click()
    page.get_by_role("button", name="blue, row 1, column 1").click()
    button(page, "Add a column").click()
    field(page, "Tile in row 1, column 3").select_option("green")
    button(page, "Tokens").click()
    field(page.get_by_role("region", name="spin"), "How many").fill("0")
    button(page, "New token").click()
    give_name(page, "Shark", "Add")
    field(page.get_by_role("region", name="Shark"), "Effects: add").select_option("hook_enemy")
    button(page, "House rules").click()
    button(page, "New house rule").click()
    give_name(page, "wind", "Add")
    field(page, "Add a condition").select_option("house_rules.*.if.behind_by")
    button(page, "Behind by: more").click()
    field(page, "Do: add").select_option("extra_step")
    button(page, "Rules").click()
    field(page, "Captures to win: by seat").check()
    field(page, "Captures to win, second player").fill("4")

    expect(page.locator(".changes")).to_contain_text("3 for the first player and 4 for the second")
    expect(page.get_by_role("region", name="Rough estimate")).to_contain_text(re.compile(r"Only [\d,]+ games?, with"))
    save(page)
    wanted = {
        "spaces.sea_weed": {"symbol": "S", "shelter": True},
        "board.tiles.blue": "S?./BWP/.W.",
        "board.layout": "blue red green/yellow green red",
        "tokens": {"spin": 0, "Shark": 1},
        "token_effects.Shark": ["hook_enemy"],
        "house_rules.wind": {"when": "turn_start", "if": {"behind_by": 2}, "do": ["extra_step"]},
        "win.captures": {"first": 3, "second": 4},
    }
    assert rules_dict(load(studio.folder / "mine.yaml")) == rules_dict(load("retail", wanted))
    assert re.findall("#.*", studio.read("mine.yaml")) == ["# My idea.", "# short"]


def test_rules_are_composed_from_the_menus_and_an_edit_leaves_the_rest_whole(visit, studio):
    pincer = {"eat": {"whose": "enemy", "on": "sea", "where": "beside", "flanked": True, "all": True}}
    studio.write(
        "mine.yaml",
        "extends: retail\nspaces.birth.shelter: true\nmarks.netted: {stuck: true}\nhouse_rules:\n  pincer:\n"
        "    when: step\n    do: [{eat: {whose: enemy, on: sea, where: beside, flanked: true, all: true}}]\n",
    )
    page = visit("edit?ref=mine.yaml")
    button(page, "Spaces").click()
    expect(page.locator(".invention")).to_have_count(0)
    field(page, "Birth spaces work").select_option("once")
    button(page, "Marks").click()
    field(page, "Stuck").uncheck()  # its only key
    button(page, "New mark").click()
    give_name(page, "King", "Add")
    field(page.get_by_role("region", name="King"), "Extra worth").fill("3")
    button(page, "House rules").click()
    field(page, "Do: add").select_option("score")
    field(page, "score: add").select_option("for")
    button(page, "New house rule").click()
    give_name(page, "crown", "Add")
    crown = page.get_by_role("region", name="crown")
    field(crown, "Do: add").select_option("mark")
    expect(crown.locator(".mistake")).to_be_visible()  # the start of a turn has no fish
    field(crown, "mark: Mark").select_option("King")
    field(crown, "mark: add").select_option("whose")
    field(crown, "Add a condition").select_option("house_rules.*.if.count.marked")
    field(crown, "Add a condition").select_option("house_rules.*.if.die")
    field(crown, "5").check()
    field(crown, "Fires").select_option("once")
    expect(crown.locator(".meaning")).to_contain_text("one fish of yours (you choose) gains the mark King; this rule")
    save(page)
    wanted = {
        "spaces.birth": {"shelter": True, "uses": "once"},
        "marks": {"netted": {}, "King": {"worth": 3}},
        "house_rules.pincer": {"when": "step", "do": [pincer, {"score": {"for": "enemy"}}]},
        "house_rules.crown": {
            "when": "turn_start",
            "if": {"count": {"marked": "netted", "at_least": 1}, "die": [5, 6]},
            "do": [{"mark": {"as": "King", "whose": "own"}}],
            "uses": "once",
        },
    }
    assert rules_dict(load(studio.folder / "mine.yaml")) == rules_dict(load("retail", wanted))


def test_mistakes_show_at_their_field_and_the_yaml_can_be_edited(visit, studio):
    studio.write("mine.yaml", "extends: retail\n")
    page = visit("edit?ref=mine.yaml")
    button(page, "Rules").click()
    field(page, "Turn limit").press_sequentially("x")
    expect(page.locator('[data-key="win.turn_limit"] .mistake')).to_contain_text("is not a whole number")
    expect(field(page, "Turn limit")).to_be_focused()
    expect(button(page, "Save")).to_be_disabled()
    button(page, "Reset Turn limit").click()
    expect(field(page, "YAML")).to_have_value("extends: retail\n")

    field(page, "YAML").fill("extends: retail\nwin: [\n")
    expect(page.get_by_text("The forms cannot read the YAML")).to_be_visible()
    field(page, "YAML").fill("extends: retail\nwin.min_fish: 3\n")
    expect(field(page, "Fewest fish")).to_have_value("3")
    button(page, "Fewest fish: less").click()
    expect(field(page, "YAML")).to_have_value("extends: retail\n")
    button(page, "Undo").click()
    expect(field(page, "Fewest fish")).to_have_value("3")

    page.reload()
    expect(page.locator(".changes")).to_contain_text("fewer than 3 fish")
    studio.write("mine.yaml", "extends: base\n")
    button(page, "Save").click()
    button(page.get_by_role("dialog"), "Save mine as a copy").click()
    expect(page.get_by_role("dialog")).to_have_count(1)
    give_name(page, "kept", "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("kept")
    assert studio.read("mine.yaml") == "extends: base\n"
    assert load(studio.folder / "kept.yaml").win.min_fish == 3


def test_every_setting_has_a_field_and_every_tab_fits_a_phone(visit, studio):
    conditions = "seat: first, behind_by: 1, ahead_by: 1, fish_at_most: 3, from_turn: 2, every: 2, holds: x, "
    conditions += "captured: true, size: [big], on: x, far_row: true, marked: m, lost: 1, die: [6], "
    conditions += "victim: {size: [big], marked: m}, count: {whose: own, size: [big], on: x, marked: m, where: tile, "
    conditions += "row: far, flanked: true, at_least: 1, at_most: 2}"
    studio.write(
        "all.yaml",
        f"spaces.x.symbol: X\nbots.b.kind: child\nhouse_rules.x: {{when: step, if: {{{conditions}}}, do: []}}\n"
        "marks.m: {}\nhouse_rules.y: {when: action, do: [{mark: {as: m, size: [big], row: far}}]}",
    )
    page, shown = visit("edit?ref=all.yaml", phone=True), set()
    for tab in TABS:
        button(page, tab).click()
        shown |= set(page.locator(".field[data-key]").evaluate_all("rows => rows.map(row => row.dataset.key)"))
        assert fits(page), tab
    patterns = {setting.key: setting.key.replace("*", r"\w+") for setting in CATALOGUE}
    lacking = {key for key, pattern in patterns.items() if not any(re.fullmatch(pattern, each) for each in shown)}
    assert lacking == {
        "board.tiles.*",
        "board.layout",
        "extends",
        "modules",
        "version",
    }  # painted, arranged, chosen, and fixed


def test_a_builtin_can_be_looked_at_but_not_changed(visit, studio):
    page = visit("edit?ref=pearl")
    expect(page.get_by_role("button", name="red, row 3, column 1: pearl")).to_be_disabled()
    expect(field(page, "YAML")).to_have_value(builtin_source("pearl").path.read_text("utf-8"))
    assert "is built in" in studio.post("editor/save", ref="pearl", text="", stamp="")["error"]


@pytest.mark.slow
def test_every_builtin_and_random_variant_survives_an_edit_and_its_reversal(studio):
    texts = [builtin_source(name).path.read_text("utf-8") for name in builtin_names()]
    for text in [*texts, *(to_yaml(random_variant(random.Random(seed))) for seed in range(4))]:
        studio.write("mine.yaml", text)
        before, opened = load(studio.folder / "mine.yaml"), studio.get("editor/open", ref="mine.yaml")
        text, stamp, limit = opened["text"], opened["stamp"], opened["form"]["values"]["win.turn_limit"]
        for value in (limit + 1, limit):
            edits = [{"do": "set", "key": "win.turn_limit", "value": str(value)}]
            text = studio.post("editor/edit", ref="mine.yaml", text=text, edits=edits)["text"]
            stamp = studio.post("editor/save", ref="mine.yaml", text=text, stamp=stamp)["stamp"]
            assert load(studio.folder / "mine.yaml") == load(before, {"win.turn_limit": value})
