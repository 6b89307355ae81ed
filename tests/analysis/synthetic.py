"""Games tables whose true metrics are known."""

import numpy as np
import pandas as pd
from scipy import special, stats

LENGTH = stats.nbinom(12, 12 / 37, loc=5)  # mean 30, skewed like real games
_LENGTH_CDF = LENGTH.cdf(np.arange(200))
_DICE = 7


def words(codes, *labels):
    return pd.Categorical.from_codes(np.asarray(codes, dtype=np.int8), labels)


def table(winners, variant="base", bots=("bot", "bot"), **columns):
    """A table from a string of results, f(irst), s(econd) or d(raw), or their codes 0, 1, 2."""
    codes = np.array(["fsd".index(winner) for winner in winners] if isinstance(winners, str) else winners, dtype=int)
    zeros = np.zeros(len(codes), dtype=np.int8)
    counts = ["first_captures", "second_captures", "comeback", "lead_changes", "tokens_drawn", "pile_emptied"]
    counts += ["births", "growths", "wreck_passes", "big_fish"]
    defaults = {
        "variant": words(zeros, variant),
        "game": np.arange(len(codes)),
        "first_bot": words(zeros, bots[0]),
        "second_bot": words(zeros, bots[1]),
        "winner": words(codes, "first", "second", "draw"),
        "reason": words(codes == 2, "captures", "both"),
        "first_to_capture": words(zeros, "first"),
        "turns": zeros + 30,
        "steps": zeros + 60,
        "step_options": zeros.astype(np.int32) + 480,
    }
    return pd.DataFrame(defaults | dict.fromkeys(counts, zeros) | columns)


def dice(rng, n, like=None, redrawn=1.0):
    """The luck of n games. With `like`, only the share `redrawn` of them go differently."""
    fresh = rng.random((_DICE, n))
    return fresh if like is None else np.where(rng.random(n) < redrawn, fresh, like)


def play(luck, variant="base", score=0.5, draws=0.1, longer=0, comebacks=0.2, emptied=0.01):
    """True values: `turns` 30 + longer, `margin` 3, `branching` 8, `wreck_passes` 0.05, and the arguments."""
    winners = (luck[0] > score - draws / 2).astype(int) + (luck[0] > 1 - draws)
    turns = _LENGTH_CDF.searchsorted(luck[1]) + longer
    losers_captures = (5 * luck[2]).astype(np.uint8)
    return table(
        winners,
        variant,
        turns=turns.astype(np.uint8),
        first_captures=np.where(winners == 1, losers_captures, 5).astype(np.uint8),
        second_captures=np.where(winners == 0, losers_captures, 5).astype(np.uint8),
        comeback=((luck[3] < comebacks) & (winners != 2)).astype(np.int8),
        pile_emptied=(luck[4] < emptied).astype(np.int8),
        steps=2 * turns,
        step_options=np.rint(2 * turns * (8 + special.ndtri(luck[5]))).astype(int),
        wreck_passes=(luck[6] < 0.04).astype(np.int8) + (luck[6] < 0.01),
    )


def seats(n, members=8):
    """The club members of n games: every ordered pair of different ones in turn."""
    game = np.arange(n)
    first = game % members
    return first, (first + 1 + game // members % (members - 1)) % members


def lean(rng, spread, seating, members=8):
    """What a newly drawn club adds to each game: a leaning in both seats, and a smaller one in each seat alone."""
    both, first_only, second_only = spread * rng.normal(size=(3, members)) * [[0.5], [0.2], [0.2]]
    return (both + first_only)[seating[0]] + (both + second_only)[seating[1]]


def club_table(winners, seating, variant="base", **columns):
    return table(np.asarray(winners, dtype=int), variant, first_member=seating[0], second_member=seating[1], **columns)


def covers(found, truth):
    return found.low <= truth <= found.high


def row(frame, **keys):
    matching = frame[np.logical_and.reduce([frame[key] == value for key, value in keys.items()])]
    assert len(matching) == 1
    return matching.iloc[0]
