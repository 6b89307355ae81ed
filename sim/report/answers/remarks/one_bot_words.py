"""One bot's games measure its habits too. That matters most on a single deal."""

from collections.abc import Iterator, Sequence

from sim.config.bots import CLUB
from sim.config.dealing import Dealing
from sim.runner.store.manifest import Manifest, Series


def single_deal_warning(manifest: Manifest, shown: Sequence[Series]) -> Iterator[str]:
    one_bot = [series for series in shown if any(manifest.bots[bot].get("kind") != CLUB for bot in series.bots)]
    if any(series.layouts or len(Dealing(series.config.board).every(1) or ()) == 1 for series in one_bot):
        yield (
            "Warning: a figure for a single deal belongs to the bot as much as to the deal. A bot repeats its "
            "favourite opening there, so other players may get quite another score."
        )
