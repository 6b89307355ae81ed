"""Studies and the queue, in Chromium. The studies run in real processes."""

import re
import shlex

import pytest

from sim.studies.registry import STUDIES
from tests.studio.pages import button, expect, field, fits, give_name, link, opened_by
from tests.support import chunks, manifest, reports, table, wait_until


def test_from_the_first_screen_to_the_verdict_on_a_change(visit, studio, lbf, monkeypatch):
    page = visit()
    button(page, "Make your first variant").click()
    give_name(page, "Rocky", "Create")
    page.get_by_role("button", name="blue, row 1, column 1").click()
    button(page, "Test it").click()
    expect(field(page, "Before")).to_have_value("retail")
    field(page, "Games").fill("lots")
    expect(page.get_by_role("alert")).to_contain_text("“Games”")
    expect(button(page, "Start")).to_be_disabled()
    field(page, "Games").fill("40")
    expect(page.locator(".launch")).to_contain_text(re.compile("games, by club.* of that is training"))
    field(page, "Bot of the first player").select_option("greedy")  # the club would first learn the variant
    expect(page.locator(".launch")).to_have_text(re.compile(r"About \d+ seconds80 games, by greedyStart"))
    command = page.locator(".command-line code").text_content()
    assert command == "lbf compare retail rocky.yaml --games 40 --bots greedy,greedy"
    button(page, "Start").click()
    report = opened_by(page, link(page, "Open the report"))
    expect(report.locator(".headline")).to_have_text(page.locator(".headline").inner_text())
    with report.expect_download() as download:
        report.locator("a[download$='.csv']").click()
    assert download.value.path().read_text("utf-8-sig").startswith("variant,")

    (folder,) = studio.folder.glob("reports/*")
    link(page, "Variants").click()
    for name, score in table(folder, "results")[["variant", "first_score"]].to_numpy():
        card = page.get_by_role("article", name=name, exact=True)
        expect(card).to_contain_text(re.compile(rf"scores {score:.1%}.*\(40 games, by greedy\)"))
    expect(field(page.get_by_role("article", name="Rocky"), "Changes")).to_contain_text("blue")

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
    expect(second).to_contain_text("It starts when those before it have ended.")
    assert button(second, "Cancel").bounding_box()["width"] == button(first, "Cancel").bounding_box()["width"]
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


@pytest.mark.slow
def test_a_time_estimate_counts_training_but_does_none(studio):
    def training(study, **values):
        return studio.post("studies/time_estimate", study=study, values=values)["training_seconds"]

    studio.write("mine.yaml", "turn.pie: true\nwin.turn_limit: 177\nbots.other: {kind: club, training_seed: 7}\n")
    found = studio.post("studies/time_estimate", study="run", values={"config": "mine.yaml", "games": 100})
    assert found["games"] == 200  # as many again, with nobody pushed
    assert found["seconds"] > (one := found["training_seconds"]) > 0
    assert training("run", config="retail", bots="club") == training("run", config="mine.yaml", bots="greedy") == 0
    assert training("run", config="mine.yaml", bots="other") > 2 * one  # a new seed needs its foundation too

    values = {"baseline": "retail", "variants": ["mine.yaml"], "games": 100}
    found = studio.post("studies/time_estimate", study="compare", values=values)
    assert (found["games"], found["training_seconds"]) == (600, one)  # each also plays unpushed, and carelessly


@pytest.mark.parametrize("study", STUDIES)
def test_every_study_has_a_time_estimate_and_it_writes_nothing(studio, study):
    studio.write("games.csv", "winner\nfirst\n")
    needs = {"baseline": "retail", "vary": ["win.captures=3,4"], "file": "games.csv", "variants": ["short-race"]}
    values = {field.name: needs[field.name] for field in STUDIES[study].fields() if field.name in needs}
    assert studio.post("studies/time_estimate", study=study, values=values)["games"] > 0
    assert [path.name for path in studio.folder.iterdir()] == ["games.csv"]


def test_the_kit_opens(visit):
    page = visit("edit?ref=whale")
    button(page, "Print").click()
    field(page, "Changes only").check()
    page.reload()
    expect(page.locator(".command-line code")).to_have_text("lbf print whale --changes-only")
    pages = int(page.locator(".forecast b").inner_text().split()[0])
    expect(opened_by(page, link(page, "Open the kit")).locator("section.page")).to_have_count(pages)
