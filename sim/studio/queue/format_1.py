"""An order of release 1.1 names only what was off that release's defaults. Its job keeps those defaults."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sim.config import BUILTIN_BOTS, Config
from sim.studies.request.base import Request
from sim.studies.request.grid import variant_at
from sim.studies.sweep.request import SweepRequest
from sim.studies.tune.request import TuneRequest

_PANEL = ("greedy", "tactician", "expert", "aggressive", "cautious")
_LADDER = ("random", "greedy", "tactician", "expert")
_FIXED: dict[str, dict[str, Any]] = {
    "review": {"bots": ["club"], "tolerance": 0.05},
    "playtests": {"bots": ["club", "tactician"]},
    "design": {},
    "train": {},
}


def former_defaults(order: Mapping[str, Any], request: Request) -> dict[str, Any]:
    """The values that the order left unsaid. `request` is the order as it would be read without them."""
    if request.command in _FIXED:
        return _FIXED[request.command]
    if request.command == "ladder":
        return {"bots": _LADDER + ("club", "master") * request.present.is_invented}
    panel = {"panel_bots": _PANEL} if order["values"].get("panel") else {}
    chosen = [order["configs"][ref]["config"]["run"].get("bots") for ref in request.given_configs()]
    return panel | {"bots": chosen[0] or _unchosen_bots(request, chosen)}


def _unchosen_bots(request: Request, chosen: Sequence[Sequence[str] | None]) -> Sequence[str]:
    """The club played invented games, unless all the invented variants of a comparison named the same built-in bots."""
    named = {tuple(bots or ()) for bots, config in zip(chosen, request.configs, strict=True) if config.is_invented}
    if request.command == "compare" and len(named) == 1 and (bots := named.pop()) and set(bots) <= BUILTIN_BOTS.keys():
        return bots
    return ["club" if any(config.is_invented for config in (*request.configs, *_variants(request))) else "tactician"]


def _variants(request: Request) -> Iterable[Config]:
    if isinstance(request, SweepRequest):
        return request.grid.configs.values()
    axes = request.axes if isinstance(request, TuneRequest) else ()
    return filter(None, (variant_at(request.present, {key: value}, {}) for key, values in axes for value in values))
