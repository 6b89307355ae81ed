"""One bot's games measure its habits too. These sentences say so, and how to ask the club."""

import re
from collections.abc import Iterator, Sequence

from sim.config.bots import CLUB, USUAL_BOT
from sim.config.dealing import Dealing
from sim.report.document import Pasted
from sim.runner.store.manifest import Manifest, Series
from sim.studies.shared.asking.shell import for_shell

_WORD = re.compile(r"""(?:'[^']*'|"[^"]*"|\\.|\S)+""")  # of a command line, with its quotes
_SEATING_ARGUMENT = re.compile(r", (?:(?:panel_)?bots=\[[^]]*]|panel=True)")


def single_deal_warning(manifest: Manifest, shown: Sequence[Series]) -> Iterator[str]:
    one_bot = [series for series in shown if any(manifest.bots[bot].get("kind") != CLUB for bot in series.bots)]
    if any(series.layouts or len(Dealing(series.config.board).every(1) or ()) == 1 for series in one_bot):
        yield (
            "Warning: a figure for a single deal belongs to the bot as much as to the deal. A bot repeats its "
            "favourite opening there, so other players may get quite another score."
        )


def club_check(manifest: Manifest) -> Iterator[str]:
    """Nothing if a learned bot took part, or if the name `club` is taken by another kind of bot."""
    first, own = manifest.series[0], manifest.series[0].config.bots.get(CLUB)
    if any(any(series.courses) for series in manifest.series) or CLUB in manifest.bots or (own and not own.is_learned):
        return
    if manifest.command == "ladder":
        bots = [*manifest.bots, CLUB]
    elif USUAL_BOT in first.bots:  # in a handicap, the other player stays
        bots = list(dict.fromkeys(CLUB if bot == USUAL_BOT else bot for bot in first.bots))
    else:
        bots = [CLUB]
    command = _seating(manifest.command_line, ",".join(bots))
    yield Pasted(f"To check this with the club, eight players who learn the game and vary their play: {command}")


def _seating(command_line: str, bots: str) -> str:
    """The same command with these bots and no panel. A stored run has only its text."""
    if command_line.startswith("sim."):
        return f"{_SEATING_ARGUMENT.sub('', command_line).removesuffix(')')}, bots={bots!r})"
    kept, words = [], iter(_WORD.findall(command_line))
    for word in words:
        if word in ("--bots", "--panel-bots"):
            next(words, None)
        elif word != "--panel":
            kept.append(word)
    return " ".join([*kept, "--bots", for_shell(bots)])
