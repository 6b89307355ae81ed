"""The one metric that is about deals and not about games. It takes games of its own, so it is measured on request."""

from typing import NoReturn

from sim.analysis.metrics.metric import DEAL_SPREAD, Metric


def _no_value_for_one_game(_: object) -> NoReturn:
    raise ValueError(f"{DEAL_SPREAD} needs deals that were played many times. Ask a study for it, with spread=True.")


BETWEEN_DEALS = Metric(
    DEAL_SPREAD,
    "Spread between deals",
    "How far a typical deal's true first_score lies from the average of all deals: the standard deviation.",
    tolerance=0.01,
    kind="spread",
    values=_no_value_for_one_game,
)
