import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import sim
from sim.analysis.metrics import METRICS
from sim.cli.app import app
from sim.config import BUILTIN_BOTS, builtin_names
from tests.support import finish, manifest, start, table

pytestmark = pytest.mark.usefixtures("short_replays")

QUICK = "--bots random --out here --games"
FIRST_COLUMNS = "variant game layout first_bot second_bot winner reason turns actions first_captures second_captures"


def test_run_opens_with_the_answer_on_one_screen_and_writes_the_promised_files(lbf):
    outcome = lbf(f"run retail {QUICK} 20000")
    assert re.match(r"retail is fair; the median game takes \d+ turns.\nWith random in both seats", outcome.out)
    assert len(outcome.out.splitlines()) <= 24
    assert "retail has the rules of the boxed game." in outcome.err
    assert "8 tokens: 2 fisherman, 2 plankton, 2 birth, 2 spin" in outcome.err
    games, summary, variants = (table("here", name) for name in ("games", "summary", "variants"))
    assert list(games)[:11] == FIRST_COLUMNS.split()
    assert list(summary) == ["variant", "metric", "value", "low", "high", "n"]
    assert list(summary["metric"]) == [name for name, metric in METRICS.items() if metric.is_usual]
    assert list(variants)[:4] == ["variant", "rules.plankton", "win.min_fish", "fairness"]
    assert variants["first_win_rate"][0] == (games["winner"] == "first").mean()
    assert {"format_version": 2, "seed": 1, "games_done": 20000}.items() <= manifest("here").items()


@pytest.mark.parametrize(
    ("flags", "verdict", "told"),
    [
        (
            "--set win.captures.second=3",
            "favours_second",
            "base (with win.captures.second=3) favours the second player;",
        ),
        ("--tolerance 0.001", "undecided", "would settle it"),
        ("--tolerance 0.2", "fair", "within 30% to 70%"),
        ("--set win.turn_limit=5", "no_verdict", "turn limit"),
        ("--bots greedy,random", "no_verdict", "In base, greedy beats random;"),
    ],
)
def test_verdicts(lbf, flags, verdict, told):
    assert told in lbf(f"run base {QUICK} 1000 {flags}").out
    assert table("here", "variants")["fairness"][0] == verdict


def test_require_needs_the_whole_interval_inside(lbf):
    lbf(f"run base {QUICK} 400 --require turns=40..60 --require first_score=0.4..0.6")
    assert "not met" in lbf(f"run base {QUICK} 400 --require turns=..30", status=1).out
    assert "not shown to be met" in lbf(f"run base {QUICK} 400 --require first_score=0.47..0.53", status=1).out


def test_a_game_of_draws_does_not_pass_for_fair(lbf):
    assert "drawn" in lbf(f"run base {QUICK} 400 --set win.turn_limit=1 --require first_score=0.4..0.6", status=1).out


def test_precision_stops_at_the_first_fixed_number_that_is_enough(lbf):
    # A half-width of 0.03 takes (1.96 * 0.5 / 0.03) ** 2 = 1,067 games; the checks come at 1,000 and 1,250.
    lbf("run base --bots random --out here --precision 0.03")
    assert len(table("here", "games")) == 1250
    assert "before the precision" in lbf(f"run base {QUICK} 600 --precision 0.03").out
    assert len(table("here", "games")) == 600


def test_the_answer_says_that_the_config_was_changed(lbf):
    assert "retail (with win.captures=2)" in lbf(f"run retail {QUICK} 5 --set win.captures=2 --quiet").out


def test_quiet_leaves_only_the_result(lbf):
    outcome = lbf(f"run base {QUICK} 1 --quiet")
    assert (outcome.err, "1 game " in outcome.out) == ("", True)


@pytest.mark.slow
def test_a_long_study_says_how_long_as_it_starts(lbf, monkeypatch):
    monkeypatch.setattr("sim.cli.screen._LONG_STUDY_SECONDS", 0)
    # Three variants, and the same three again on twice as many fresh games.
    assert (
        "Playing 27,000 games, which should take about" in lbf(f"sweep base --vary win.captures=4..6 {QUICK} 3000").err
    )


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("run --games 10.000", "ambiguous"),
        ("run --games 0", "--games"),
        ("run --jobs many", "--jobs"),
        ("run --bots tactitian", "Did you mean 'tactician'?"),
        ("run --bots a,b,c", "two seats"),
        ("run --tolerance 2", "--tolerance"),
        ("run --require turn=1..2", "Did you mean 'turns'?"),
        ("run --set win.capture=4", "Did you mean 'captures'?"),
        ("run --panel-bots greedy", "at least two"),
        ("run nowhere.yaml", "nowhere.yaml"),
        ("compare base base", "Two variants are called 'base'"),
        ("sweep", "--vary"),
        ("sweep --vary win.captures=0", "no valid game"),
        ("sweep --token-mixes 60", "5,000"),
        ("sweep --token-mixes 8 --vary tokens.spin=0,1", "--token-bounds"),
        ("sweep --token-mixes 8 --token-bounds spin=9..", "no pile"),
        ("sweep --token-mixes 8 --token-bounds spinn=1", "Did you mean 'spin'?"),
        ("tune --vary win.captures=5", "already"),
        ("tune --vary win.captures=3..6 --goal turns=..5 --goal turns=9..", "cannot both"),
        ("ladder --bots greedy,greedy", "each named once"),
        ("report .", "not a run's folder"),
        ("play --bots human,nobody", "no bot called"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(lbf, line, told):
    assert told in lbf(line, status=2).err
    assert not list(Path().iterdir())


def test_replay_gives_the_stored_game_in_each_format(lbf):
    lbf("compare retail shark --games 30 --bots tactician,child --out here")
    row = table("here", "games").iloc[30 + 21]
    told = json.loads(lbf("replay here 21 --variant shark --format json").out)
    assert list(told) == ["layout", "actions", "winner", "reason", "turns"]
    game = sim.Game(sim.load("shark"), layout=told["layout"])
    for action in told["actions"]:
        game.play(action)
    assert (game.layout, *game.outcome, game.turn, len(game.history)) == tuple(
        row[["layout", "winner", "reason", "turns", "actions"]]
    )
    assert told["actions"][-1] in lbf("replay here 21 --variant shark").out
    assert lbf("replay here 21 --format html").out.lower().startswith("<!doctype html>")
    assert "29" in lbf("replay here 30", status=2).err
    assert "Did you mean 'shark'?" in lbf("replay here 0 --variant shrak", status=2).err


def test_replay_notices_a_game_that_goes_differently(lbf):
    choice = "game.legal_actions()[int(open('pick').read())]"
    Path("moody.py").write_text(
        f"class Moody:\n    def choose(self, game):\n        return {choice}\nBOTS = {{'moody': Moody}}"
    )
    Path("pick").write_text("0")
    lbf("run --plugin moody.py --bots moody,random --games 1 --jobs 1 --out here")
    Path("pick").write_text("-1")
    assert "went differently" in lbf("replay here 0 --plugin moody.py", status=3).err


@pytest.mark.slow
def test_decimal_comma_and_workbook_hold_the_same_numbers(lbf):
    lbf(f"compare base retail {QUICK} 50")
    expected = {name: table("here", name) for name in ("games", "summary", "variants", "comparison")}
    lbf("report here --decimal-comma --xlsx")
    for name, frame in expected.items():
        assert Path(f"here/{name}.csv").read_bytes().startswith(b"\xef\xbb\xbfvariant;")
        pd.testing.assert_frame_equal(pd.read_csv(f"here/{name}.csv", sep=";", decimal=","), frame)
        pd.testing.assert_frame_equal(
            pd.read_excel("here/report.xlsx", name, engine="openpyxl"), frame, check_dtype=False
        )
    sheet = openpyxl.load_workbook("here/report.xlsx")["summary"]
    assert (sheet.freeze_panes, sheet["C2"].data_type) == ("A2", "n")
    lbf(f"compare base retail {QUICK} 60")
    assert len(pd.read_excel("here/report.xlsx", "games", engine="openpyxl")) == 120  # never left out of date


def test_games_beyond_a_sheet_stay_in_the_csv(lbf, monkeypatch):
    monkeypatch.setattr("sim.report.sheets.spreadsheets.SHEET_ROWS", 41)
    assert "first 40 rows; the rest are in games.csv" in lbf(f"run base {QUICK} 50 --xlsx").err
    book = openpyxl.load_workbook("here/report.xlsx")
    assert (book["games"].max_row, len(table("here", "games"))) == (41, 50)
    assert "games.csv" in book["notes"]["A1"].value


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2", "@cmd", "{=1+1}", "[bold red]x[/] :smile:", '<b>"a;b",c'])
@pytest.mark.slow
def test_a_hostile_name_stays_text(lbf, name):
    Path("it.yaml").write_text(json.dumps({"name": name, "description": name, "win.captures": 4}))
    assert name in lbf("check it.yaml").out
    assert name in lbf(f"compare base it.yaml {QUICK} 5 --xlsx").out
    in_csv = f"'{name}" if name[0] in "=+-@" else name
    book = openpyxl.load_workbook("here/report.xlsx")
    for sheet in ("games", "summary", "variants", "comparison"):
        with Path(f"here/{sheet}.csv").open(encoding="utf-8-sig", newline="") as file:
            assert list(csv.reader(file))[-1][0] == in_csv
        last = book[sheet].cell(book[sheet].max_row, 1)
        assert (last.value, last.data_type) == (name, "s")


def test_open_opens_the_report(lbf, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    lbf(f"run base {QUICK} 5 --open")
    assert opened == [Path("here/report.html").resolve().as_uri()]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
@pytest.mark.slow
def test_accents_and_spaces_in_paths_on_a_console_that_is_not_utf8(tmp_path, encoding):
    (folder := tmp_path / "Meus jogos é 魚").mkdir()
    (folder / "maré alta.yaml").write_text("description: 魚 ☃", "utf-8")
    for words in (["check"], ["run", "--games", 5, "--bots", "random"])[encoding != "ascii" :]:
        outcome = finish(start(*words, "maré alta.yaml", cwd=folder, env={"PYTHONIOENCODING": encoding}))
        assert outcome.status == 0, outcome
    (run,) = folder.glob("reports/*")
    assert table(run, "games")["variant"][0] == "maré alta"


@pytest.mark.parametrize("line", ["list", "check base --json", "run --games 5 --bots random"])
@pytest.mark.slow
def test_a_reader_that_leaves_early_does_not_change_the_exit_status(tmp_path, line):
    with start(*line.split(), cwd=tmp_path) as process:
        process.stdout.close()
        process.stderr.close()
    assert process.returncode == 0


def test_new_writes_a_valid_config_and_never_overwrites(lbf):
    lbf("new mine --extends retail")
    assert "mine is valid" in lbf("check mine.yaml").out
    assert "exists already" in lbf("new mine", status=2).err
    Path("below").mkdir()
    lbf("new below/next --extends mine.yaml")
    assert sim.load("below/next.yaml").win.min_fish == 2
    lbf("new fixed --layout", deal := "red@90 blue@0/green@180 yellow@270")
    assert set(sim.simulate("fixed.yaml", 5, bots="random")["layout"]) == {deal}


def test_check_draws_the_tiles_prints_json_and_tells_every_files_mistakes(lbf):
    assert "B W P" in lbf("check shark").out
    assert json.loads(lbf("check retail --json --set win.captures=4").out)["win"]["captures"] == 4
    Path("a.yaml").write_text("win:\n  capture: 4")
    Path("b.yaml").write_text("tokens: {spin: -1}")
    outcome = lbf("check a.yaml base b.yaml", status=2)
    assert "a.yaml, line 2" in outcome.err
    assert "b.yaml, line 1" in outcome.err
    assert "base is valid" in outcome.out


def test_list_names_every_config_bot_and_metric(lbf):
    assert {*builtin_names(), *BUILTIN_BOTS, *METRICS} <= set(lbf("list").out.split())


@pytest.mark.slow
def test_play_takes_typed_moves_through_a_pipe_and_saves_them(tmp_path):
    process = start("play", "retail", "--seed", 1, stdin=subprocess.PIPE, cwd=tmp_path)
    out, _ = process.communicate("oops\n1\n1\nhint\nundo\nsave game.json\nquit\n", timeout=600)
    assert (process.returncode, "club" in out) == (0, True)
    (kept,) = json.loads((tmp_path / "game.json").read_text("utf-8"))["actions"]  # of two, one was undone
    assert re.fullmatch("place:[a-f]1", kept)


@pytest.mark.parametrize("command", [each.name or each.callback.__name__ for each in app.registered_commands])
def test_every_help_has_an_example(lbf, command):
    assert f"Example: lbf {command}" in lbf(f"{command} --help").out


@pytest.mark.parametrize("line", ["--help", "run --help", "check retail", "list", "new x", "run --set win.x=1"])
def test_commands_that_play_nothing_do_not_load_numba(line, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "sim", *line.split()]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    assert "typer" in imports
    assert "numba" not in imports
    assert "pandas" not in imports


def test_a_new_config_in_another_folder_can_move_with_its_parent(lbf):
    Path("old/sub").mkdir(parents=True)
    Path("old/parent.yaml").write_text("win.captures: 3")
    lbf("new old/sub/kid --extends old/parent.yaml")
    Path("old").rename("moved")
    assert json.loads(lbf("check moved/sub/kid.yaml --json").out)["win"]["captures"] == 3


def test_the_help_lists_every_command_once_along_the_designers_path(lbf):
    out = lbf("--help").out
    listed = re.findall(r"^  ([a-z]+)  ", out, re.M)
    assert listed[:3] == ["run", "mixes", "compare"]
    assert listed.index("new") < listed.index("print") < listed.index("playtests")
    assert sorted(listed) == sorted(each.name or each.callback.__name__ for each in app.registered_commands)
