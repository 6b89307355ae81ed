"""Each study as a command, made from its request."""

from collections.abc import Callable
from contextlib import suppress
from inspect import cleandoc
from typing import Any

import typer

from sim.cli.flags import Display, with_forms
from sim.cli.screen import INTERRUPTED, NOT_MET, Commentary, tell
from sim.studies.shared.asking.requests import Request
from sim.studies.shared.asking.same_games import AllOneGame
from sim.studies.shared.asking.venue import Formats, Venue


def study_command(study: type[Request]) -> Callable[..., None]:
    @with_forms(study, Venue, Formats, Display)
    def command(**given: Any) -> None:
        request, venue, display = study.picked_from(given), Venue.picked_from(given), Display.picked_from(given)
        with suppress(AllOneGame):  # whether that is refused depends on what is stored
            request.check()  # bad input is refused before the slow imports
        from sim.cli.results import show
        from sim.lab import carry_out

        commentary = Commentary(display.quiet)
        try:
            result = carry_out(request, venue, Formats.picked_from(given), commentary)
        except KeyboardInterrupt:
            kept = "rounds of training" if commentary.is_training else "games"
            tell(f"Stopped. The finished {kept} are kept: run the same command again to go on.")
            raise typer.Exit(INTERRUPTED) from None
        commentary.note("")
        show(result, display)
        if not result.succeeded:
            raise typer.Exit(NOT_MET)

    examples = "\n".join(f"Example: lbf {study.command} {example}" for example in study.examples)
    command.__doc__ = f"{study.question}\n\n{cleandoc(study.__doc__ or '')}\n\n\b\n{examples}"
    return command
