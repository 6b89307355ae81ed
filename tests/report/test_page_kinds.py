"""Each command's own report, from the command line to the browser."""

import json
import re

import pytest

COMMANDS = {
    "run": ("run retail --games 30 --bots greedy", "#wins .dot"),
    "compare": ("compare retail short-race --games 30 --bots greedy", "[id^=section] .band"),
    "sweep": ("sweep base --vary win.captures=2,3 --vary fish.start=2,3 --games 20 --bots greedy", ".grid td"),
    "ladder": ("ladder base --bots random,greedy --games 10", ".grid td"),
    "panel": ("run base --panel-bots random,greedy --games 10 --bots greedy", "#section-1 table"),
    "tune": ("tune base --vary win.captures=2..5 --goal turns=5..12 --budget 2000 --bots greedy", ".sortable"),
    "layouts": ("layouts base --budget 2000 --bots greedy", ".set-up .board"),
}


SHOWN = {"compare": 2, "sweep": 2, "ladder": 3, "tune": 2}  # variants or pairings with charts of their own


@pytest.mark.slow
@pytest.mark.parametrize("kind", COMMANDS)
def test_the_report_opens_and_its_replays_are_the_games_of_their_commands(kind, open_page, lbf, tmp_path):
    command, own_figure = COMMANDS[kind]
    lbf(f"{command} --out run --jobs 1 --quiet")
    path = tmp_path / "run" / "report.html"
    page = open_page(path.read_text("utf-8"), path)
    assert page.locator(own_figure).count() > 0
    assert page.locator(".switch button").count() == SHOWN.get(kind, 0)
    assert page.inner_text("footer pre").startswith(f"lbf {command.split()[0]}")
    assert not re.search(r"\b(nan|inf)\b", page.inner_text("main"))
    page.locator("#replay-1").get_by_label("To the end").click()
    assert page.inner_text("#replay-1 .status") in page.inner_text("#replay-1 .result")
    for shown in page.locator("[id^=replay-1]").all():
        game = json.loads(lbf(shown.locator(".command").text_content().removeprefix("lbf"), "--format", "json").out)
        assert game["layout"] == shown.locator(".panel code").last.text_content()
        assert len(game["actions"]) == int(shown.locator(".viewer").get_attribute("data-actions"))
