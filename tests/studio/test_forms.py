"""The studies' forms: they speak of the game, survive a reload, and offer what there is to choose from."""

import pytest
import xlsxwriter

from sim.playtest_sheets.reading import sheet_outline
from sim.studies.registry import STUDIES
from sim.studio.queue.form_words import in_form_words
from tests.studio.pages import button, expect, field, fits, link


def command(page):
    return page.locator(".command-line code")


def test_every_study_is_a_question_and_no_form_shows_a_flag(visit, studio):
    page, forms = visit("studies", phone=True), studio.get("studies")["studies"]
    assert {form["name"] for form in forms} == set(STUDIES)
    for form in forms:
        page.get_by_role("link", name=form["question"]).click()
        page.get_by_text("More options").click()
        expect(page.locator(".launch .forecast, .launch .obstacle")).to_be_visible()
        assert fits(page), form["name"]
        shown = page.locator("main").inner_text()
        assert not [word for word in ("--", "YAML", ".yaml", "lbf ", "KEY=", "Default:") if word in shown], shown
        link(page, "Studies").click()


def test_a_form_survives_a_reload(visit):
    page = visit("study?name=sweep&ref=pocket-tokens")
    expect(page.get_by_role("alert")).to_contain_text("Say what to try: “Settings to vary”")
    field(page, "Bot of the first player").select_option("greedy")
    field(page, "Settings to vary: add").select_option("win.captures")
    expect(page.get_by_role("alert")).to_contain_text("Fill in “Captures to win”")
    page.keyboard.type("3..4")
    field(page, "Settings to vary: add").select_option("rules.birth")
    field(page, "same tile").check()
    field(page, "anywhere").check()
    page.get_by_text("More options").click()
    field(page, "Try every pile of").fill("2")
    page.get_by_text("Set limits").click()
    field(page, "spin (kept in hand): from").fill("1")
    page.get_by_text("Set the goals yourself").click()
    field(page, "Your wish: add").select_option("comeback_rate")
    field(page, "Comebacks: from").fill("12.5")
    field(page, "Seed").fill("7")
    expected = (
        "lbf sweep pocket-tokens --vary win.captures=3..4 --vary rules.birth=same_tile,anywhere --token-mixes 2 "
        '--token-bounds spin=1.. --goal "comeback_rate=12.5%.." --bots greedy,greedy --seed 7'
    )
    expect(command(page)).to_have_text(expected)
    page.reload()
    expect(command(page)).to_have_text(expected)
    for label, value in {"Comebacks: from": "12.5", "Seed": "7", "Captures to win": "3..4"}.items():
        expect(field(page, label)).to_be_visible()
        expect(field(page, label)).to_have_value(value)


def test_a_sheets_columns_are_chosen_from_its_headings(visit, studio):
    studio.write("mine.yaml", "win.captures: 3\n")
    page = visit("study?name=playtests")
    expect(page.get_by_role("alert")).to_contain_text("Choose a sheet")
    with page.expect_download() as template:
        link(page, "Download an empty sheet").click()
    assert template.value.path().read_bytes().startswith(b"PK")
    field(page, "Games").fill("4")
    field(page, "Bots: add").select_option("greedy")
    sheet = {"name": "Our games.csv", "mimeType": "text/csv", "buffer": b"Sieg;turns\nfirst;11\nsecond;14\n"}
    field(page, "Upload a sheet").set_input_files(sheet)
    expect(page.get_by_role("alert")).to_contain_text("no column is headed winner")
    expect(field(page, "Winner").locator("option")).to_have_text(["Not in the sheet", "Sieg", "turns"])
    expect(field(page, "Turns").locator("option:checked")).to_have_text("turns")
    field(page, "Winner").select_option("Sieg")
    expect(command(page)).to_have_text(
        "lbf playtests Our-games.csv mine.yaml --column winner=Sieg --games 4 --bots greedy"
    )
    button(page, "Start").click()
    expect(link(page, "Open the report")).to_be_visible()
    (run,) = studio.get("history")["runs"]
    assert (run["asked"][0]["ref"], run["terms"][0]) == ("mine.yaml", "2 games of yours")


def test_the_outline_of_a_workbook(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "games.xlsx") as book:
        may, june = book.add_worksheet("May"), book.add_worksheet("June")
        may.write_row(0, 0, ["Our games"])
        may.write_row(1, 0, ["Result", "Who won?", "Züge"])
        may.write_row(2, 0, ["close", "first", 12])
        june.write_row(0, 0, ["Sieger", "Dauer"])
    assert sheet_outline(path) == (["May", "June"], ["Result", "Who won?", "Züge"], {"winner": "Who won?"})
    assert sheet_outline(path, ["June"]) == (["May", "June"], ["Sieger", "Dauer"], {})
    path.write_bytes(b"PK\x03\x04 cut short")
    assert sheet_outline(path) == ([], [], {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Say: --vary KEY=VALUES, or --token-mixes N.", "Say: “Settings to vary”, or “Try every pile of”."),
        ("--goal turns=9..3: it is backwards.", "“Your wish” (turns: 9..3): it is backwards."),
        ("It is long; a --goal for turns would allow that.", "It is long; a goal for turns would allow that."),
        ("Repeat with --games 800.", "Repeat with “Games” 800."),
        ("Try lbf run retail --games 800", "Try lbf run retail --games 800"),
        ("The variant --odd is fair.", "The variant --odd is fair."),
    ],
)
def test_a_message_names_the_forms_fields(text, expected):
    assert in_form_words(text, "sweep") == expected
