"""Every study. An entry here gives it its command, its Python function and its place in `lbf report`."""

from importlib import import_module
from types import ModuleType

from sim.studies.compare.request import CompareRequest
from sim.studies.design.request import DesignRequest
from sim.studies.ladder.request import LadderRequest
from sim.studies.layouts.request import LayoutsRequest
from sim.studies.mixes.request import MixesRequest
from sim.studies.playtests.request import PlaytestsRequest
from sim.studies.request.base import Request
from sim.studies.review.request import ReviewRequest
from sim.studies.run.request import RunRequest
from sim.studies.sweep.request import SweepRequest
from sim.studies.train.request import TrainRequest
from sim.studies.tune.request import TuneRequest

_REQUESTS: list[type[Request]] = [
    RunRequest,
    MixesRequest,
    CompareRequest,
    ReviewRequest,
    LayoutsRequest,
    LadderRequest,
    TrainRequest,
    SweepRequest,
    TuneRequest,
    DesignRequest,
    PlaytestsRequest,
]

STUDIES = {request.command: request for request in _REQUESTS}


def study_module(request: type[Request]) -> ModuleType:
    """The study.py beside a request, with `plan` and `find`. It loads Numba and pandas, so it comes on need."""
    return import_module(f"{request.__module__.rpartition('.')[0]}.study")
