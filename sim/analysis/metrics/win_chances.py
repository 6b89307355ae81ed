"""The metrics that come from a learned bot's estimate of who will win."""

from sim.analysis.metrics.metric import Metric, column, decisive

WIN_CHANCE_METRICS = (
    Metric(
        "drama",
        "Drama",
        "How many points below 50% the winner's chances were at their lowest, on average, leaving out drawn games.",
        tolerance=1.0,
        kind="mean",
        values=lambda games: games.numbers("drama") / 10,
        per=decisive,
        unit="points",
        most=50,
        learned=True,
    ),
    Metric(
        "decided_turn",
        "Turns until decided",
        "From which turn on the winner's chances stayed at 80% or more, on average. A draw counts with its length.",
        tolerance=1.0,
        kind="mean",
        values=column("decided_turn"),
        unit="turns",
        ceiling="turns",
        learned=True,
    ),
    Metric(
        "after_decided_share",
        "Played once decided",
        "The share of all turns that were played when the game was already decided.",
        tolerance=0.02,
        kind="share",
        values=lambda games: games.numbers("turns").astype("int32") - games.numbers("decided_turn").astype("int32"),
        per=column("turns"),
        learned=True,
    ),
    Metric(
        "swings",
        "Swings",
        "How many times in an average game the favourite to win changes.",
        tolerance=0.25,
        kind="mean",
        values=column("swings"),
        unit="a game",
        learned=True,
    ),
    Metric(
        "decisions_mattered",
        "Decisions that mattered",
        "The share of decisions with several options in which the best beat the typical one by 5 points or more.",
        tolerance=0.02,
        kind="share",
        values=column("decisions_mattered"),
        per=column("decisions"),
        learned=True,
    ),
)
