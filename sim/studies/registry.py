"""Every study. An entry here gives it its command, its Python function and its place in `lbf report`."""

from importlib import import_module
from types import ModuleType

from sim.studies.compare.request import CompareRequest
from sim.studies.design.request import DesignRequest
from sim.studies.ladder.request import LadderRequest
from sim.studies.layouts.request import LayoutsRequest
from sim.studies.playtests.request import PlaytestsRequest
from sim.studies.review.request import ReviewRequest
from sim.studies.run.request import RunRequest
from sim.studies.shared.asking.requests import Request
from sim.studies.sweep.request import SweepRequest
from sim.studies.train.request import TrainRequest
from sim.studies.tune.request import TuneRequest

_REQUESTS: list[type[Request]] = [
    ReviewRequest,
    RunRequest,
    CompareRequest,
    LayoutsRequest,
    LadderRequest,
    TrainRequest,
    SweepRequest,
    TuneRequest,
    DesignRequest,
    PlaytestsRequest,
]

STUDIES = {request.command: request for request in _REQUESTS}


def part_of(study: type[Request], part: str) -> ModuleType:
    """The module `play` or `findings` beside a study's request. They load Numba and pandas, so they come on need."""
    return import_module(f"{study.__module__.rpartition('.')[0]}.{part}")
