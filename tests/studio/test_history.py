"""History, the variants' cards, and the steps that lead on from a result. The runs come from the command line."""

from dataclasses import replace

import pytest

from sim.config import load, rules_dict
from sim.history.folder_index import FolderIndex
from sim.history.past_runs import past_runs
from sim.studio.run_view import run_entry
from tests.studio.pages import button, expect, field, fits, give_name, link
from tests.support import chunks, table, wait_until


@pytest.fixture
def ask(studio, lbf, monkeypatch):
    monkeypatch.chdir(studio.folder)
    return lambda words, games=10: lbf(f"{words} --bots greedy --games {games} --jobs 1")


def write(studio, name, captures):
    studio.write(f"{name}.yaml", f"extends: retail\nwin.captures: {captures}\n")


def card_of(studio, ref):
    return next(each for each in studio.get("variants")["variants"] if each["ref"] == ref)


def captures_of(studio, suggestion):
    refs = [suggestion["values"]["baseline"], *suggestion["values"]["variants"]]
    assert "error" not in studio.post("studies/check", **suggestion)
    return [load(ref).win.captures.first for ref in refs]


def test_runs_are_found_compared_and_restored(visit, studio, ask):
    for captures, out in ((3, "early"), (4, "reports/late")):
        write(studio, "mine", captures)
        ask(f"run mine.yaml --out {out}")
    page = visit(phone=True)
    link(page.get_by_role("article", name="mine"), "Its 2 runs").click()
    late, early = page.locator(".entry").first, page.locator(".entry").last
    expect(late.locator(".badge")).to_have_text("unchanged since")
    expect(early.locator(".badge")).to_have_text("changed since")
    early.get_by_text("Tables and command").click()
    with page.expect_download() as download:
        link(early, "games.csv").click()
    assert download.value.path().read_bytes() == (studio.folder / "early/games.csv").read_bytes()
    assert fits(page)

    for words, found in {"GREEDY  balanced, mine": 2, "mine pearl": 0, "late mine": 1}.items():
        field(page, "Search").fill(words)
        expect(page.locator(".entry")).to_have_count(found)
    page.reload()
    expect(page.locator(".entry")).to_have_count(1)
    field(page, "Search").fill("")

    for run in (late, early):
        field(run, "Compare").check()
    button(page, "Compare these two").click()
    expect(page.locator("ul.rules")).to_have_text("Captures to win 4 (was 3)")
    for words in ("Play them against each other", "Compare with today's"):
        button(page, words).click()
        expect(page.locator(".launch .command-line code")).to_have_text("lbf compare early mine.yaml")
        link(page, "History").click()

    button(early, "Restore it as it was").click()
    give_name(page, "as it was", "Create the variant")
    expect(page.get_by_role("heading", level=1)).to_have_text("as it was")
    assert rules_dict(load(studio.folder / "as-it-was.yaml")) == rules_dict(load("retail", {"win.captures": 3}))


def test_two_runs_are_compared_by_all_their_configs(studio, ask):
    write(studio, "a", 3)
    write(studio, "b", 4)
    ask("run retail --out alone")
    ask("compare retail a.yaml --out with-a")
    ask("compare retail b.yaml --out with-b")
    ask("compare a.yaml retail --out turned")

    def differences(one, other):
        return [(each["names"], each["changes"]) for each in compared(one, other)]

    def compared(one, other):
        return studio.get("history/compare", one=one, other=other)["differences"]

    assert differences("with-b", "with-a") == [(["a", "b"], ["Captures to win 4 (was 3)"])]
    assert differences("alone", "with-b") == [(["retail", "b"], ["Captures to win 4 (was 5)"])]
    assert differences("with-a", "turned") == []

    write(studio, "a", 6)
    (studio.folder / "b.yaml").unlink()
    places = compared("with-a", "with-b")[0]["places"]
    settling = studio.post("studies/next", step="settle", runs=["with-a", "with-b"], places=places)
    assert captures_of(studio, settling) == [3, 4]
    assert captures_of(studio, studio.post("studies/next", step="today", run="with-a", place=1)) == [3, 6]
    assert "error" in studio.post("studies/next", step="today", run="with-b", place=1)


def test_a_card_has_its_differences_and_the_verdict_of_its_own_rules(studio, ask):
    studio.write("mine.yaml", "extends: retail\nwin.captures: 3\ntokens.spin: 0\nrules.kept_tokens: [birth]\n")
    card, box = card_of(studio, "mine.yaml"), load("retail").tokens
    assert "Captures to win 3 (was 5)" in card["changes"]
    assert {"name": "spin", "count": 0, "was": box["spin"]} in card["pile"]
    assert {"name": "birth (kept in hand)", "count": box["birth"], "was": box["birth"]} in card["pile"]

    ask("run mine.yaml --out own", games=12)
    ask("run mine.yaml --set turn.steps=3 --out changed", games=14)
    assert "(12 games, by greedy)" in card_of(studio, "mine.yaml")["verdict"]["headline"]
    assert card_of(studio, "retail")["verdict"] is None

    ask("sweep retail --vary win.captures=1,2 --out swept", games=20)
    (present,) = table(studio.folder / "swept", "results").query("variant == 'retail'").itertuples()
    assert f"the first player scores {present.first_score:.1%}" in card_of(studio, "retail")["verdict"]["headline"]

    write(studio, "mine", 7)
    card = card_of(studio, "mine.yaml")
    assert (card["verdict"]["run"], card["verdict"]["is_outdated"], card["runs"]) == ("own", True, 2)


@pytest.mark.parametrize(
    ("text", "study"),
    [("extends: whale\nwin.captures: 2\n", "compare"), ("extends: whale\ndescription: Only words.\n", "run")],
)
def test_a_variant_is_tested_against_its_parent_if_it_differs(studio, text, study):
    studio.write("mine.yaml", text)
    found = studio.post("studies/next", step="test", ref="mine.yaml")
    assert (found["study"], found["values"].get("baseline", "whale")) == (study, "whale")
    assert studio.post("studies/next", step="test", ref="retail")["study"] == "run"


def test_more_games_go_on_with_the_same_run(studio, ask):
    write(studio, "mine", 3)
    ask("run mine.yaml --set turn.steps=3 --seed 5")
    (folder,) = studio.folder.glob("reports/*")
    played, more = chunks(folder), studio.post("studies/next", step="more", run=f"reports/{folder.name}")
    expected = {"config": "mine.yaml", "games": 40, "sets": ["turn.steps=3"], "bots": ["greedy"], "seed": 5}
    assert more == {"study": "run", "values": expected}
    studio.post("studies/start", **more)
    wait_until(lambda: studio.states() == ["done"], "the study")
    assert set(played) < set(chunks(folder))
    assert [run["terms"][0] for run in studio.get("history")["runs"]] == ["40 games"]

    write(studio, "mine", 4)
    assert not studio.get("history")["runs"][0]["can_play_more"]


def test_each_question_has_an_entry_that_counts_the_games_of_its_answer(studio, ask):
    def entries():
        return [run["terms"][0] for run in studio.get("history")["runs"]]

    ask("run retail", games=400)
    ask("run retail", games=100)
    assert entries() == ["100 games", "400 games"]
    ask("run retail", games=500)
    assert entries() == ["500 games"]


def test_another_goal_leaves_the_first_answer_whole(studio, ask):
    write(studio, "mine", 3)
    ask("sweep mine.yaml --vary win.captures=1,3,5 --goal turns=less", games=40)
    (first,) = studio.get("history")["runs"]
    ask("sweep mine.yaml --vary win.captures=1,3,5 --goal turns=more", games=40)
    longer, shorter = studio.get("history")["runs"]
    assert [shorter[part] for part in ("answer", "when", "terms")] == [first["answer"], first["when"], first["terms"]]
    assert shorter["answer"][0] in studio.raw(shorter["report"])[1]

    for run, captures in ((shorter, 1), (longer, 5)):
        ref = studio.post("history/restore", run=run["ref"], which="best.yaml", name=f"to {captures}")["ref"]
        card = card_of(studio, ref)
        assert (card["parent"], card["changes"]) == ("mine", [f"Captures to win {captures} (was 3)"])
        assert card["verdict"] and not card["verdict"]["is_outdated"]
        assert studio.get("history/run", run=run["ref"])["configs"][0]["kept"]["ref"] == ref

    ask("sweep mine.yaml --vary win.captures=1,3,5 --goal turns=less", games=40)
    assert [run["answer"] for run in studio.get("history")["runs"]] == [shorter["answer"], longer["answer"]]


def test_only_the_best_is_offered_as_the_best(studio, ask):
    ask("run retail --out found")
    offers = {
        "designed.yaml": "the best",
        "runner-up-2.yaml": "runner up 2",
        "with-pie-rule.yaml": "the pie rule",
        "nearest.yaml": "the nearest",
    }
    files = [*offers, "reviewed-2.yaml"]
    for file in files:
        studio.write(f"found/{file}", "extends: retail\nwin.captures: 3\n")
    (run,) = past_runs(index := FolderIndex(studio.folder))
    assert {each["file"]: each["words"] for each in run_entry(replace(run, files=files), index)["configs"]} == offers
