"""The terminal's one screen."""

import random
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from sim.analysis.stats.estimate import Estimate
from sim.report.document import Step
from sim.report.formatting import with_reach
from sim.report.results import Column, Figure, Results, source_column
from sim.report.terminal.answer import screen_of
from tests.report.bare import bare_report

DATA = Path(__file__).parents[1] / "data"
STORED = {
    "release-1.0": ["run", "panel", "mixes"],
    "release-1.1": ["compare", "sweep", "tune", "layouts", "design", "ladder", "review", "playtests", "train"],
}
SEVEN = "retail base shark short-race currents pocket-tokens more-fishermen"


@pytest.fixture(scope="module")
def series(small_run):
    return small_run().manifest.series[0]


def words_of(screen):
    texts = [screen.headline, *screen.sentences, *screen.cautions, screen.key, screen.files]
    texts += [text for row in (*screen.table, *screen.steps) for text in row]
    return len(" ".join(texts).split()) + 2  # "Next:", and the rule below the headings


def table(names, sources=None, baseline=0):
    figures = [Figure("first_score", Estimate(0.5, 0.4, 0.6, 100), 0.1, "higher")] * len(names)
    columns = [Column("variant", "Variant", names), *(Column(name, "A long heading", figures) for name in "abcd")]
    return Results([*columns, source_column(sources or ["confirmed"] * len(names))], baseline)


@pytest.mark.parametrize("seed", range(40))
def test_no_report_overflows_the_screen_or_hides_a_caution_without_saying_so(series, seed):
    dice = random.Random(seed)

    def texts(most, longest):
        return [" ".join(["word"] * dice.randint(1, longest)) for _ in range(dice.randint(1, most))]

    report = bare_report(
        series,
        answer=texts(6, 90),
        cautions=texts(12, 70),
        results=table(texts(30, 25)),
        next_steps=[Step(advice, "lbf run retail") for advice in texts(3, 20)],
    )
    screen = screen_of(report, "Files, in a folder with spaces: report.html, results.csv")
    assert words_of(screen) < 200
    told = [each for each in screen.cautions if each.startswith("word")]
    if len(told) < len(report.cautions):
        assert f"{len(report.cautions) - len(told)} more caution" in screen.cautions[-1]


def test_a_caution_goes_before_further_rows(series):
    caution = " ".join(["Beware."] * 50)
    screen = screen_of(bare_report(series, cautions=[caution, caution], results=table(list("abcdefghij"))), "Files")
    assert screen.cautions == [caution, caution]
    assert 3 <= len(screen.table) < 11 and f"{11 - len(screen.table)} more rows" in screen.key


def test_only_confirmed_rows_are_quoted_and_the_baseline_always():
    results = table(list("abcde"), ["confirmed"] * 4 + ["screened"], baseline=3)
    assert (results.quoted_rows(10), results.quoted_rows(2)) == ([0, 1, 2, 3], [0, 3])


def test_the_reach_covers_both_ends_of_an_interval():
    assert with_reach("wipeout_rate", Estimate(0.02, 0.01, 0.05, 100)) == "2.0% ±3.0"


@pytest.mark.slow
@pytest.mark.parametrize(("release", "name"), [(release, name) for release in STORED for name in STORED[release]])
def test_every_study_ends_in_a_screen_a_sheet_and_a_picture(lbf, without_page, tmp_path, release, name):
    zipfile.ZipFile(DATA / release / f"{name}.zip").extractall(tmp_path)
    assert len(lbf("report run").out.split()) < 200
    assert len(pd.read_csv(tmp_path / "run" / "results.csv")) > 0
    assert (tmp_path / "run" / "report.xlsx").is_file() and (tmp_path / "run" / "results.svg").is_file()


@pytest.mark.slow
def test_seven_configs_have_a_row_each_within_the_screen(lbf, without_page):
    done = lbf(f"compare {SEVEN} --bots greedy --games 60 --out run")
    assert len(done.out.split()) < 200 and len(done.err.split()) < 100
    rows = [line.split()[0] for line in done.out.splitlines() if "% ±" in line]
    assert rows == SEVEN.split()


def test_a_game_of_one_turn_cannot_pass_as_merely_fair(lbf, without_page):
    headline = lbf("run retail --set win.turn_limit=1 --bots random --games 20 --out run").out.splitlines()[0]
    assert headline.endswith("the median game takes 1 turn.")


@pytest.mark.slow
def test_the_next_step_is_a_command_that_works(lbf, without_page):
    def follow(done, *more):
        (command,) = (line for line in done.out.splitlines() if line.startswith("  lbf "))
        return lbf(command.removeprefix("  lbf "), *more, status=(0, 1))

    follow(lbf("tune retail --vary win.captures=2 --goal turns=..10 --bots greedy --budget 1500 --out tuned"))
    assert list(Path().glob("*-kit.html"))
    unfair = lbf("run retail --set win.captures.first=1 --bots greedy --games 100 --out run")
    assert "for the first player 1 (was 5)" in follow(unfair, "--bots", "greedy", "--budget", 1000).err
