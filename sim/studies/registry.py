"""Every study. An entry here gives it its command, its Python function and its place in `lbf report`."""

import json
from importlib import import_module
from types import ModuleType

from sim.config import ConfigError, suggest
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


def request_from_json(text: str) -> Request:
    """The inverse of `Request.to_json`."""
    try:
        values = json.loads(text)
        command = str(values.pop("study"))
    except (ValueError, AttributeError, KeyError, TypeError):
        raise ConfigError('A request is a JSON object that names its study, as in {"study": "run"}.') from None
    if command not in STUDIES:
        raise ConfigError(f"There is no study {command!r}. {suggest(command, STUDIES)}")
    return STUDIES[command].from_values(values)
