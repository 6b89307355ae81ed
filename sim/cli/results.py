"""A study's result in the terminal."""

import webbrowser

from sim.cli.flags import Display
from sim.cli.screen import say, show_table, tell
from sim.lab import Result
from sim.report.document import Pasted, Table
from sim.report.verdicts import CAUTION, RANGES


def show(result: Result, display: Display) -> None:
    headline, *rest = result.report.answer
    say(headline, style="bold")
    for sentence in rest:
        say(sentence, wrap=not isinstance(sentence, Pasted))
    for block in result.report.brief:
        say()
        if isinstance(block, Table):
            show_table(
                block.columns, [[each if isinstance(each, str) else each.text for each in row] for row in block.rows]
            )
        else:
            say(block, wrap=not isinstance(block, Pasted))
    say()
    say(RANGES if result.report.has_people else CAUTION, style="dim")
    say(f"Report: {result.page} (the tables are beside it)", wrap=False)
    result.check_written()
    if display.open and not webbrowser.open(result.page.resolve().as_uri()):
        tell("No browser could be started. Open the report yourself.")
    for sentence in result.requirements:
        say(sentence)
