"""A cheap forecast of each deal's score, from the club's opinion of the first turns."""

import json
import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from sim.analysis.columns import Array, Columns, Floats
from sim.analysis.metrics import DEAL_SPREAD, HEADLINE, METRICS
from sim.bots.network.weights import Ensemble
from sim.bots.position_analysis.deal_values import opening_chances
from sim.config import Config, Dealing, rules_dict
from sim.disk import read_json, write_text
from sim.engine.notation import deal_codes
from sim.runner.match import GAMES_A_DEAL, digest
from sim.runner.store.folder import STORE
from sim.studies.design.redrawing import Faces, with_faces
from sim.studies.session.session import StudySession

_FEWEST_DEALS, _MOST_DEALS = 32, 4_096
_MORE_TRIES_TO_CALIBRATE = 4  # times as many
_OPENINGS_A_JOB = 8_000
_SLOPES = 0.5, 4.0  # a measured slope outside these is put down to luck


class Depth(NamedTuple):
    turns: tuple[int, ...]  # the club's opinions after each of these many turns are averaged
    tries: int  # of each deal


# The opinion after the set-up costs a hundredth of a game and has hardly any luck in it. Later ones see more.
COARSE, FINE = Depth((0,), 2), Depth((0, 4), 8)


class Moments(NamedTuple):
    """Of the deals' scores."""

    mean: float
    variance: float  # between deals, without the luck of the single tries; luck can make it negative

    @classmethod
    def of(cls, scores: Floats) -> "Moments":
        """From a row of tries for each deal."""
        if len(scores) < 2:
            return cls(float(scores.mean()), 0.0)
        luck = scores.var(axis=1, ddof=1).mean() / scores.shape[1]
        # Rounded, so that no processor's last digits decide between candidates.
        return cls(round(float(scores.mean()), 10), round(float(scores.mean(axis=1).var(ddof=1) - luck), 12))


def scores_by_deal(games: pd.DataFrame) -> Floats:
    """A row for each deal of a spread stage."""
    return np.asarray(METRICS[HEADLINE].values(Columns(games)), dtype=np.float64).reshape(-1, GAMES_A_DEAL)


class Surrogate:
    """All candidates meet the same deals. The present game's played scores say what the openings' are worth."""

    def __init__(
        self, session: StudySession, present: Config, ensemble: Ensemble, games: pd.DataFrame, depth: Depth, deals: int
    ) -> None:
        self._session, self._present, self._ensemble, self.depth = session, present, ensemble, depth
        self.layouts = Dealing(present.board).sample(min(deals, _MOST_DEALS), session.seed)
        self._deals = np.array(deal_codes(present.board, self.layouts), np.int16)
        self.chances = self.chances_of(self.layouts, 2 * depth.tries)
        self._seen, scores = Moments.of(self.chances), scores_by_deal(games)
        self.played = Moments.of(scores)
        predicted = self.chances_of(
            games["layout"].iloc[::GAMES_A_DEAL].tolist(), _MORE_TRIES_TO_CALIBRATE * depth.tries
        )
        together, own = float(np.cov(predicted.mean(axis=1), scores.mean(axis=1))[0, 1]), Moments.of(predicted).variance
        self._slope = round(float(np.clip(together / own, *_SLOPES)), 6) if own > 0 else 1.0
        self._unseen = max(self.played.variance - self._slope**2 * own, 0)
        # With the luck of both taken out. None unless both show deals that differ.
        both = own * self.played.variance
        self.correlation = float(np.clip(together / math.sqrt(both), -1, 1)) if own > 0 < both else None

    def chances_of(self, layouts: Sequence[str], tries: int) -> Floats:
        """The first player's, with the present tiles."""
        deals = np.array(deal_codes(self._present.board, layouts), np.int16)
        return _chances(self._ensemble, self._present, deals, self.depth._replace(tries=tries), self._session.seed)

    def score(self, chance: float) -> float:
        """The played score that goes with a chance after the opening."""
        return self.played.mean + self._slope * (chance - self._seen.mean)

    def forecast(self, moments: Moments) -> Moments:
        """For whole games. What the openings do not show of the present spread is taken to stay."""
        return Moments(self.score(moments.mean), self._slope**2 * max(moments.variance, 0) + self._unseen)

    def forecasts(self, many: Sequence[Faces], openings: float, task: str) -> list[Moments | None]:
        """Each gets about so many openings. None for tiles that make no game. A stopped search finds them stored."""
        if not many:
            return []
        codes, seed = self._deals[: max(int(openings / self.depth.tries), _FEWEST_DEALS)], self._session.seed
        facts = [rules_dict(self._present), self._ensemble.digest, many, len(codes), self.depth, seed]
        path = self._session.run.path / STORE / f"sieve-{digest(facts)[:16]}.json"
        stored = read_json(path)
        if not isinstance(stored, dict) or stored.get("seal") != digest(stored.get("readings")):
            size = max(_OPENINGS_A_JOB // (len(codes) * self.depth.tries), 1)
            batches = [many[start : start + size] for start in range(0, len(many), size)]
            found = self._session.work(
                partial(_moments_of, self._ensemble, self._present, codes, self.depth, seed), batches, task
            )
            readings = [each for batch in found for each in batch]
            stored = {"readings": readings, "seal": digest(readings)}
            write_text(path, json.dumps(stored))
        return [self.forecast(Moments(*each)) if each else None for each in stored["readings"]]


def as_values(moments: Moments) -> dict[str, float]:
    return {HEADLINE: moments.mean, DEAL_SPREAD: math.sqrt(max(moments.variance, 0))}


def _chances(ensemble: Ensemble, config: Config, deals: Array, depth: Depth, seed: int) -> Floats:
    opinions = [opening_chances(ensemble, config, deals, turns, depth.tries, seed) for turns in depth.turns]
    return np.asarray(np.mean(opinions, axis=0), dtype=np.float64)


def _moments_of(
    ensemble: Ensemble, present: Config, deals: Array, depth: Depth, seed: int, many: Sequence[Faces]
) -> list[Moments | None]:
    configs = (with_faces(present, faces) for faces in many)
    return [Moments.of(_chances(ensemble, each, deals, depth, seed)) if each else None for each in configs]
