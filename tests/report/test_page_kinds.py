"""Each command's own report, from the command line to the browser."""

import sys

import pytest
from typer.testing import CliRunner

from sim.cli.app import app

COMMANDS = {
    "run": ("run retail --games 30 --bots greedy", "#wins .dot"),
    "compare": ("compare retail short-race --games 30 --bots greedy", "[id^=section] .band"),
    "sweep": ("sweep --vary win.captures=2,3 --vary fish.start=2,3 --games 20 --bots greedy", ".grid td"),
    "ladder": ("ladder --bots random,greedy --games 10", ".grid td"),
    "panel": ("run --panel-bots random,greedy --games 10 --bots greedy", "#section-1 table"),
    "tune": ("tune --vary win.captures=2..5 --goal turns=5..12 --budget 2000 --bots greedy", ".sortable"),
    "layouts": ("layouts --budget 2000 --bots greedy", ".deals .board"),
}


@pytest.mark.parametrize("kind", COMMANDS)
def test_the_report_opens_and_its_replay_reaches_the_end(kind, open_page, tmp_path, monkeypatch):
    command, own_figure = COMMANDS[kind]
    words = [*command.split(), "--out", str(tmp_path / "run"), "--jobs", "1", "--quiet"]
    monkeypatch.setattr(sys, "argv", ["lbf", *words])
    assert CliRunner().invoke(app, words, catch_exceptions=False).exit_code == 0
    page = open_page((tmp_path / "run" / "report.html").read_text("utf-8"))
    assert page.locator(own_figure).count() > 0
    assert page.inner_text("footer pre").startswith(f"lbf {command.split()[0]}")
    page.locator("#replay-1").get_by_label("To the end").click()
    assert page.inner_text("#replay-1 .status") in page.inner_text("#replay-1 .result")
