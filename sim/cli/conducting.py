"""What every command that plays games does around its study: read the flags, introduce it, show the result."""

import webbrowser
from collections.abc import Sequence

import typer

from sim.analysis.goals import Goal, fair_goal, parse_goal
from sim.analysis.metrics import DEFAULT_TOLERANCE
from sim.analysis.summary import estimate
from sim.cli.flags import DEFAULT_PANEL, LineupFlags, OutputFlags, StudyFlags, command_line, optional_whole
from sim.cli.screen import INTERRUPTED, NOT_MET, Commentary, say, show_table, tell
from sim.config import notes, number
from sim.config.limits import MAX_GAMES, MAX_JOBS, MAX_SEED
from sim.report.document import Table
from sim.report.goal_words import goal_sentence
from sim.report.publish import PAGE, Formats
from sim.report.verdicts import CAUTION
from sim.report.words import introduction
from sim.runner.errors import RunError
from sim.studies.conduct import Result, Venue, conduct
from sim.studies.confirmation import stalls
from sim.studies.plan import Options, Plan


def read_options(flags: StudyFlags, lineup: LineupFlags | None = None) -> Options:
    lineup = lineup or LineupFlags()
    panel = lineup.panel_bots if lineup.panel_bots is not None else DEFAULT_PANEL if lineup.panel else None
    return Options(
        games=optional_whole(lineup.games, "--games", 1, MAX_GAMES),
        seed=optional_whole(flags.seed, "--seed", 0, MAX_SEED),
        bots=flags.bots,
        sets=flags.sets or (),
        plugins=flags.loaded_plugins,
        tolerance=DEFAULT_TOLERANCE if flags.tolerance is None else number(flags.tolerance, "--tolerance", 1e-4, 0.49),
        precision=None if lineup.precision is None else number(lineup.precision, "--precision", 1e-4, 0.49),
        panel=() if panel is None else [name.strip() for name in panel.split(",")],
    )


def read_goals(texts: Sequence[str] | None, options: Options) -> list[Goal]:
    return [parse_goal(text) for text in texts] if texts else [fair_goal(options.tolerance)]


def carry_out(plan: Plan, options: Options, flags: StudyFlags, output: OutputFlags) -> None:
    required = [parse_goal(text, "--require") for text in flags.require or []]
    venue = Venue(flags.out, flags.force, optional_whole(flags.jobs, "--jobs", 1, MAX_JOBS), flags.scheduler)
    commentary = Commentary(output.quiet)
    for config in plan.configs:
        commentary.note(introduction(config))
        for note in notes(config):
            commentary.note(f"Note: {note}")
    for note in plan.notes:
        commentary.note(f"Note: {note}")
    try:
        result = conduct(plan, options, venue, formats(output), command_line(), commentary)
    except KeyboardInterrupt:
        tell("Stopped. The finished games are kept: run the same command again to go on.")
        raise typer.Exit(INTERRUPTED) from None
    commentary.note("")
    show(result, output)
    if not _requirements_met(result, required) or not result.report.succeeded:
        raise typer.Exit(NOT_MET)


def formats(output: OutputFlags) -> Formats:
    return Formats(output.decimal_comma, output.xlsx)


def show(result: Result, output: OutputFlags) -> None:
    run, report, unwritten = result
    headline, *rest = report.answer
    say(headline, style="bold")
    say("\n".join(rest))
    for block in report.brief:
        say()
        if isinstance(block, Table):
            show_table(
                block.columns, [[each if isinstance(each, str) else each.text for each in row] for row in block.rows]
            )
        else:
            say(block)
    say()
    say(CAUTION, style="dim")
    say(f"Report: {run.path / PAGE} (the tables are beside it)", wrap=False)
    if unwritten:
        raise RunError(
            "\n".join([*unwritten, "That file is out of date. Run the same command again; no game is lost."])
        )
    if output.open and not webbrowser.open((run.path / PAGE).resolve().as_uri()):
        tell("No browser could be started. Open the report yourself.")


def _requirements_met(result: Result, required: Sequence[Goal]) -> bool:
    all_met = True
    for series in result.report.checked if required else ():
        games = result.run.games(series)
        for goal in required:
            found, stalled = estimate(games, goal.metric), stalls(games, [goal])
            say(f"Required of {series.name}: {goal_sentence(goal, found, series.bots, stalled)}.")
            all_met &= goal.status(found) == "met" and not stalled
    return all_met
