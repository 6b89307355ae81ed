"""A study's result in the terminal. It needs the slow imports, so it is loaded only once a study runs."""

import webbrowser

from sim.cli.flags import Display
from sim.cli.screen import say, show_table, tell
from sim.lab import Result
from sim.report.chart.picture import PICTURE_FILE
from sim.report.publish import PAGE
from sim.report.results import RESULTS_FILE
from sim.report.sheets.workbook import WORKBOOK_FILE
from sim.report.terminal.answer import screen_of


def show(result: Result, display: Display) -> None:
    handed_over = [PAGE, WORKBOOK_FILE, RESULTS_FILE, PICTURE_FILE, *list(result.report.configs)[:1]]
    files = f"Files, in {result.folder}: {', '.join(handed_over)}"
    screen = screen_of(result.report, files, result.requirements)
    say(screen.headline, style="bold")
    for sentence in screen.sentences:
        say(sentence)
    for caution in screen.cautions:
        say(caution, style="yellow")
    say()
    show_table(screen.table[0], screen.table[1:])
    say(screen.key, style="dim")
    say()
    for number, step in enumerate(screen.steps):
        say("Next: " * (number == 0) + step.advice)
        if step.command:
            say(f"  {step.command}", wrap=False)
    say(screen.files, wrap=False)
    result.check_written()
    if display.open and not webbrowser.open(result.page.resolve().as_uri()):
        tell("No browser could be started. Open the report yourself.")
