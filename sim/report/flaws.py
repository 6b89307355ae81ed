"""What goes at the top of any answer that it bears on: a stand-off, and a club that has not learned its game."""

from collections.abc import Iterable, Iterator, Mapping

from sim.analysis.metrics import STANDOFF_RATE
from sim.report.formatting import few, with_interval
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.studies.findings.measured import Flaw
from sim.studies.findings.standoffs import is_standoff, standoff_rate

FLAW_WORDS: Mapping[Flaw, str] = {"standoff": "stand-off", "unlearned": "club failed its check"}
_WHY_NOT: Mapping[Flaw, str] = {
    "standoff": f"for stand-offs; to allow those, add --goal {STANDOFF_RATE}=..1",
    "unlearned": "as the club failed its check there",
}


def standoff_sentences(run: Run, quoted: Iterable[Series]) -> Iterator[str]:
    rates = {
        each.config.name: rate
        for each in quoted
        if is_standoff(rate := standoff_rate(run, each).get(STANDOFF_RATE)) and rate
    }
    if rates:
        worst, is_one = with_interval(STANDOFF_RATE, max(rates.values(), key=lambda rate: rate.value)), len(rates) == 1
        yield (
            f"Warning: {few(list(rates), 'variant')} {'is a stand-off' if is_one else 'are stand-offs'}: "
            f"with nobody pushed to act, {'up to ' * (not is_one)}{worst} of games end at a limit."
        )


def passed_over_sentences(flaws: Mapping[str, Flaw]) -> Iterator[str]:
    for flaw, why in _WHY_NOT.items():
        if names := [name for name in flaws if flaws[name] == flaw]:
            yield f"Not recommended: {few(names, 'variant')}, {why}."
