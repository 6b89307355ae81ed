import json
import random
import shutil
from pathlib import Path

import pytest

from sim.runner.store.claim import default_folder
from tests.support import ROOT, chunks, manifest, reports, table

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("short_replays")]

RUN = "run base --bots random --out here"


def stamps(folder):
    return {path: path.stat().st_mtime_ns for path in chunks(folder)}


def test_a_run_is_reused_extended_and_cut_without_losing_a_game(lbf):
    lbf(RUN, "--games", 300)
    first, stored = reports("here"), stamps("here")
    assert "0 were played now" in lbf(RUN, "--games", 300).err
    assert (reports("here"), stamps("here")) == (first, stored)

    assert "300 games were in here already, and 200 were played now" in lbf(RUN, "--games", 500).err
    assert stored.items() <= stamps("here").items()

    lbf(RUN, "--games", 300)
    assert reports("here") == first
    assert (len(table("here", "games")), manifest("here")["games_done"]) == (300, 500)


def test_the_default_folder_depends_on_rules_bots_and_seed_only(lbf):
    for more in ("", "--games 30 --jobs 1 --xlsx --decimal-comma --tolerance 0.1", "--set run.games=7"):
        lbf(f"run retail --bots random --games 20 {more}")
    assert len(list(Path("reports").iterdir())) == 1
    for more in ("--seed 2", "--bots greedy", "--set win.captures=4"):
        lbf(f"run retail --bots random --games 20 {more}")
    assert len(list(Path("reports").glob("retail-*"))) == 4


@pytest.mark.parametrize("name", ["../../up", "/etc/passwd", "C:\\x", "..", "a/b", "*?<>|", "é" * 500, ".hidden"])
def test_a_name_cannot_leave_reports(name):
    folder = default_folder(name, "0123456789abcdef")
    assert folder.parent == Path("reports")
    assert folder.name[0] != "."
    assert len(folder.name.encode()) < 200
    assert not set(folder.name) & set('\\/:*?"<>|')


def test_another_run_is_refused_and_force_replaces_only_our_files(lbf):
    lbf("compare base retail --bots random --games 20 --out here")
    Path("here/notes.txt").write_text("mine")
    Path("here/ladder.csv").write_text("mine too")
    before = reports("here")
    assert "--force" in lbf(RUN, "--games", 20, status=2).err
    assert reports("here") == before

    lbf(RUN, "--games", 20, "--force")
    assert not Path("here/comparison.csv").exists()
    assert Path("here/notes.txt").read_text() == "mine"
    assert Path("here/ladder.csv").read_text() == "mine too"
    assert len({path.parent for path in chunks("here")}) == 1


@pytest.mark.parametrize("name", ["games.csv", "run.json", "report.html"])
def test_a_strangers_file_is_never_replaced(lbf, name):
    Path("here").mkdir()
    Path("here", name).write_text("{}")
    lbf(RUN, status=2)
    assert "not even --force" in lbf(RUN, "--force", status=2).err
    assert {path.name: path.read_text() for path in Path("here").iterdir()} == {name: "{}"}


def test_force_spares_the_old_run_if_the_new_one_cannot_start(lbf):
    lbf(RUN, "--games", 20)
    before = reports("here")
    lbf(RUN, "--seed", 2, "--force", "--scheduler", "nonsense://", status=2)
    assert reports("here") == before


def test_another_engine_version_is_never_mixed_in(lbf, monkeypatch):
    lbf(RUN, "--games", 20)
    monkeypatch.setattr("sim.studies.execute.ENGINE_VERSION", 999)
    assert "engine version" in lbf(RUN, "--games", 20, status=2).err


def test_any_damage_to_a_chunk_is_noticed_or_harmless(lbf):
    lbf(RUN, "--games", 40)
    expected, rng, noticed = reports("here"), random.Random(1), 0
    for number in range(12):
        path = chunks("here")[0]
        data = bytearray(path.read_bytes())
        place = rng.randrange(len(data)) if number % 3 else len(data) - rng.randrange(1, 250)
        data[place] ^= 0x10
        path.write_bytes(data[:place] if number % 4 == 0 else data)
        noticed += "damaged" in (lbf(RUN, "--games", 40) if number % 2 else lbf("report here")).err
        assert reports("here") == expected
    assert noticed >= 9


def test_a_chunk_under_another_name_is_noticed(lbf):
    lbf(RUN, "--games", 20)
    lbf("run base --bots random --games 20 --seed 2 --out other")
    expected = reports("here")
    shutil.copy(chunks("other")[0], chunks("here")[0])
    assert "damaged" in lbf(RUN, "--games", 20).err
    assert reports("here") == expected


def test_reports_come_from_the_store_and_not_from_an_edited_csv(lbf):
    lbf(RUN, "--games", 30)
    expected = reports("here")
    Path("here/games.csv").write_text("edited")
    Path("here/summary.csv").unlink()
    lbf("report here/report.html")
    assert reports("here") == expected


def test_a_damaged_run_json_loses_no_game(lbf):
    lbf(RUN, "--games", 30)
    Path("here/run.json").write_text('{"format_')
    assert "is damaged" in lbf("report here", status=2).err
    assert "0 were played now" in lbf(RUN, "--games", 30).err


def test_a_file_that_excel_holds_is_explained_and_the_others_are_written(lbf, monkeypatch):
    lbf(RUN, "--games", 20)
    real_replace = Path.replace

    def replace(path, target):
        if Path(target).name == "summary.csv":
            raise PermissionError(13, "used by another process")
        return real_replace(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    outcome = lbf(RUN, "--games", 40, status=3)
    assert "summary.csv cannot be replaced" in outcome.err
    assert "Excel" in outcome.err
    assert (len(table("here", "games")), table("here", "summary")["n"].max()) == (40, 20)
    assert not list(Path("here").glob(".*part"))


@pytest.mark.parametrize("out", ["file", "file/below"])
def test_an_unwritable_out_is_found_before_any_game(lbf, monkeypatch, out):
    Path("file").write_text("")
    monkeypatch.delattr("sim.runner.workers.pool.Pool.play")
    assert "cannot be written to" in lbf("run --out", out, status=2).err


def test_a_stored_run_of_format_1_opens_under_a_later_engine(lbf, monkeypatch):
    shutil.copytree(ROOT / "tests/data/format-1", "old")
    expected = {path.name: table(path.parent, path.stem) for path in Path("old").glob("*.csv")}
    monkeypatch.setattr("sim.runner.replay.ENGINE_VERSION", 999)
    lbf("report old")
    for name in ("games", "confirm_games"):
        rebuilt, stored = table("old", name), expected[f"{name}.csv"]
        assert rebuilt.iloc[:, : stored.shape[1]].equals(stored)
        assert rebuilt.iloc[:, stored.shape[1] :].isna().all(axis=None), "a later count needs a replay, so it is blank"
    assert "would not play the same games" in Path("old/report.html").read_text("utf-8")
    assert "engine version 1" in lbf("replay old 0", status=2).err

    chunks("old")[0].unlink()
    assert "cannot be played again" in lbf("report old", status=3).err


def test_a_later_format_is_refused(lbf):
    lbf(RUN, "--games", 5)
    Path("here/run.json").write_text(json.dumps(manifest("here") | {"format_version": 99}))
    assert "Upgrade" in lbf("report here", status=2).err


@pytest.mark.parametrize("line", [f"{RUN} --games 20", "report here"])
def test_a_deleted_store_is_played_again(lbf, line):
    lbf(RUN, "--games", 20)
    expected = reports("here")
    shutil.rmtree("here/store")
    lbf(line)
    assert reports("here") == expected


@pytest.mark.parametrize("line", [f"{RUN} --games 30", "report here", f"{RUN} --games 20 --seed 2 --force"])
@pytest.mark.parametrize("store_is_lost", [False, True])
def test_an_edited_workbook_is_kept(lbf, line, store_is_lost):
    lbf(RUN, "--games", 20, "--xlsx")
    lbf("report here")
    assert [path.name for path in Path("here").glob("*.xlsx")] == ["report.xlsx"]
    Path("here/report.xlsx").write_text("my notes")
    if store_is_lost:
        shutil.rmtree("here/store")
    assert "kept as report-edited-1.xlsx" in lbf(line).err
    assert Path("here/report-edited-1.xlsx").read_text() == "my notes"


def test_a_game_beyond_a_smaller_report_can_still_be_replayed(lbf):
    lbf(RUN, "--games", 30)
    turns = table("here", "games")["turns"][25]
    lbf(RUN, "--games", 10)
    assert json.loads(lbf("replay here 25 --format json").out)["turns"] == turns
