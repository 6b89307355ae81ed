"""Studies, the queue and the history, in Chromium. The studies run in real processes."""

import re
import shlex

import pytest

from sim.config import load, rules_dict
from sim.studies.registry import STUDIES
from tests.studio.pages import button, expect, field, fits, give_name, link, opened_by
from tests.support import chunks, manifest, reports, wait_until


def test_from_the_first_screen_to_a_report_on_a_variant_of_ones_own(visit, studio, lbf, monkeypatch):
    page = visit()
    button(page, "Make your first variant").click()
    give_name(page, "Rocky", "Create")
    page.get_by_role("button", name="blue, row 1, column 1").click()
    button(page, "Test it").click()
    field(page, "Games").fill("lots")
    expect(page.get_by_role("alert")).to_contain_text("--games")
    expect(button(page, "Start")).to_be_disabled()
    field(page, "Games").fill("40")
    expect(page.locator(".forecast")).to_contain_text("40 games, by club")
    field(page, "Bot of the first player").select_option("tactician")  # the club would first learn the variant
    expect(page.locator(".forecast")).to_have_text(re.compile(r"About \d+ seconds40 games, by tactician"))
    command = page.locator(".command-line code").inner_text()
    assert command == "lbf run rocky.yaml --games 40 --bots tactician,tactician"
    button(page, "Start").click()
    report = opened_by(page, link(page, "Open the report"))
    expect(report.get_by_role("heading", level=1)).to_have_text("Is Rocky balanced?")
    button(report, "Next").first.click()
    expect(report.locator(".viewer .sentence").first).to_contain_text("moves")
    link(page, "Variants").click()
    expect(page.get_by_role("article", name="Rocky")).to_contain_text(report.locator(".headline").inner_text())

    (folder,) = studio.folder.glob("reports/*")
    monkeypatch.chdir(studio.folder)
    lbf("", *shlex.split(command)[1:], "--out", "by-hand", "--jobs", 1)
    assert reports("by-hand") == reports(folder)


def test_studies_queue_outlive_the_studio_and_resume_with_their_old_rules(visit, studio):
    studio.write("mine.yaml", "win.captures: 3\n")
    studio.post("studies/start", study="run", values={"config": "mine.yaml", "games": 10_000_000, "bots": "tactician"})
    studio.post("studies/start", study="run", values={"config": "retail", "games": 10_000_000, "bots": "tactician"})
    wait_until(lambda: list(studio.folder.glob("reports/mine-*/store/*/*.npz")), "the first games")
    studio.stop()
    studio.start()
    page = visit("studies", phone=True)
    first, second = (page.get_by_role("article").filter(has_text=f"? {name}") for name in ("mine", "retail"))
    expect(first).to_contain_text(re.compile(r"Running.* of 10,000,000 games"))
    expect(second).to_contain_text("Waiting")
    assert fits(page)
    for job in (second, first):
        button(job, "Cancel").click()
        expect(job).to_contain_text("Cancelled")
    (folder,) = studio.folder.glob("reports/*")
    kept = chunks(folder)

    studio.write("mine.yaml", "win.captures: 4\n")
    button(first, "Resume").click()
    wait_until(lambda: len(chunks(folder)) > len(kept), "more games")
    button(first, "Cancel").click()
    expect(first).to_contain_text("Cancelled")
    assert set(kept) < set(chunks(folder))
    assert list(studio.folder.glob("reports/*")) == [folder]
    assert manifest(folder)["variants"][0]["config"]["win"]["captures"] == 3
    button(second, "Clear from this list").click()
    expect(second).to_have_count(0)
    link(page, "History").click()
    expect(page.get_by_role("article")).to_contain_text("It is not finished")


def test_every_study_is_offered_as_its_question(visit):
    page = visit("studies", phone=True)
    for name, study in STUDIES.items():
        page.get_by_role("link", name=study.question).click()
        expect(page.locator(".launch .forecast, .launch .obstacle")).to_be_visible()
        page.get_by_text("More options").click()
        assert fits(page), name
        expect(page.get_by_text("--plugin")).to_have_count(0)
        link(page, "Studies").click()

    page.get_by_role("link", name=STUDIES["sweep"].question).click()
    expect(page.get_by_role("alert")).to_contain_text("Say what to try")
    field(page, "Settings to vary: add").select_option("win.captures")
    page.keyboard.type("3..4")
    expect(page.locator(".command-line code")).to_have_text("lbf sweep retail --vary win.captures=3..4")


@pytest.mark.slow
def test_a_time_estimate_counts_training_but_does_none(studio):
    def training(study, **values):
        return studio.post("studies/time_estimate", study=study, values=values)["training_seconds"]

    studio.write("mine.yaml", "turn.pie: true\nwin.turn_limit: 177\nbots.other: {kind: club, training_seed: 7}\n")
    found = studio.post("studies/time_estimate", study="run", values={"config": "mine.yaml", "games": 500})
    assert (found["games"], found["training_seconds"]) == (500, 120)  # a minute on two cores, and this studio has one
    assert found["seconds"] > 125
    assert training("review", variants=["mine.yaml"]) == 120
    assert training("run", config="retail", bots="club") == training("run", config="mine.yaml", bots="greedy") == 0
    assert training("design", config="mine.yaml") == 240  # the club that searches, and the one that judges
    assert training("run", config="mine.yaml", bots="other") == 480  # a new seed's foundation is three times as long


def test_an_uploaded_sheet_is_studied(visit, studio):
    studio.write("mine.yaml", "win.captures: 3\n")
    page = visit("study?name=playtests")
    expect(page.get_by_role("alert")).to_contain_text("Choose a sheet")
    with page.expect_download() as template:
        link(page, "Download an empty sheet").click()
    assert template.value.path().read_bytes().startswith(b"PK")
    sheet = {"name": "Our games.csv", "mimeType": "text/csv", "buffer": b"Sieg;turns\nfirst;11\nsecond;14\nfirst;9\n"}
    field(page, "Upload a sheet").set_input_files(sheet)
    expect(page.get_by_role("alert")).to_contain_text('--column winner="Sieg"')
    field(page, "Columns: add").select_option("winner")
    page.locator("[data-key=winner] input").fill("Sieg")
    field(page, "Games").fill("4")
    field(page, "Bots: add").select_option("tactician")
    expect(page.locator(".command-line code")).to_have_text(
        "lbf playtests Our-games.csv mine.yaml --column winner=Sieg --games 4 --bots tactician"
    )
    button(page, "Start").click()
    expect(link(page, "Open the report")).to_be_visible()
    assert [run["asked"][0]["ref"] for run in studio.get("history")["runs"]] == ["mine.yaml"]


def test_the_kit_opens(visit):
    page = visit("edit?ref=whale")
    button(page, "Print").click()
    field(page, "Changes only").check()
    expect(page.locator(".command-line code")).to_have_text("lbf print whale --changes-only")
    pages = int(page.locator(".forecast b").inner_text().split()[0])
    expect(opened_by(page, link(page, "Open the kit")).locator("section.page")).to_have_count(pages)


@pytest.fixture
def two_runs(studio, lbf, monkeypatch):
    monkeypatch.chdir(studio.folder)
    for captures, out in ((3, "early"), (4, "reports/late")):
        studio.write("mine.yaml", f"extends: retail\nwin.captures: {captures}\n")
        lbf(f"run mine.yaml --bots tactician --games 10 --jobs 1 --out {out}")


def test_the_history_has_the_runs_of_the_command_line(visit, studio, two_runs):
    page = visit("history", phone=True)
    late, early = page.get_by_role("article").first, page.get_by_role("article").last
    expect(late.locator(".badge")).to_have_text("unchanged since")
    expect(early.locator(".badge")).to_have_text("changed since")
    early.get_by_text("Tables and command").click()
    with page.expect_download() as download:
        link(early, "games.csv").click()
    assert download.value.path().read_bytes() == (studio.folder / "early/games.csv").read_bytes()
    assert fits(page)

    for run in (late, early):
        field(run, "Compare").check()
    button(page, "Compare these two").click()
    expect(page.locator("ul.rules")).to_have_text("Captures to win 4 (was 3)")
    link(page, "Play them against each other").click()
    expect(page.locator(".command-line code")).to_have_text("lbf compare early reports/late")

    link(page, "History").click()
    button(early, "Restore these rules").click()
    give_name(page, "as it was", "Create the variant")
    expect(page.get_by_role("heading", level=1)).to_have_text("as it was")
    assert rules_dict(load(studio.folder / "as-it-was.yaml")) == rules_dict(load("retail", {"win.captures": 3}))
