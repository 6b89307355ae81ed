"""Where networks are kept: in the package, in the user's cache, and in a run's folder."""

from collections.abc import Callable
from pathlib import Path

from sim.bots import network
from sim.bots.network.weights import DamagedNetworks, Ensemble
from sim.disk import write_bytes
from sim.engine.compiled.cache import cache_folder
from sim.runner.training.schedule import BOXED_GAMES, FIRST_RECIPE, RECIPE, Schedule, boxed_schedule

SHIPPED = Path(network.__file__).with_name("shipped")
_SHIPPED_SEEDS = (1, 2)
_NETWORKS_FILE, _RECIPE_FILE = "brains.zip", "recipe.txt"  # in a run's store


def shipped_schedules() -> dict[str, Schedule]:
    """By the name of their file."""
    return {f"{name}-{seed}.zip": boxed_schedule(name, seed) for seed in _SHIPPED_SEEDS for name in BOXED_GAMES}


def shipped_path(schedule: Schedule) -> Path | None:
    return next((SHIPPED / name for name, each in shipped_schedules().items() if each.id == schedule.id), None)


def cached_path(schedule: Schedule) -> Path:
    return cache_folder().with_name("brains") / f"{schedule.id}-{RECIPE}-{schedule.positions}.zip"


def path_in_store(store: Path, schedule_id: str) -> Path:
    return store / schedule_id / _NETWORKS_FILE


def save_in_store(path: Path, ensemble: Ensemble) -> None:
    write_bytes(path.with_name(_RECIPE_FILE), str(RECIPE).encode())
    save_ensemble(path, ensemble)


def of_other_recipes(store: Path) -> list[Path]:
    """The networks in a run's store that today's training would not give."""

    def recipe(path: Path) -> bytes:
        marker = path.with_name(_RECIPE_FILE)
        return marker.read_bytes().strip() if marker.is_file() else str(FIRST_RECIPE).encode()

    return [path for path in store.glob(f"*/{_NETWORKS_FILE}") if recipe(path) != str(RECIPE).encode()]


def read_ensemble(path: Path | None, note: Callable[[str], None]) -> Ensemble | None:
    """None if they are missing or damaged."""
    try:
        return Ensemble.from_bytes(path.read_bytes()) if path and path.is_file() else None
    except (DamagedNetworks, OSError) as error:
        note(f"The networks in {path} cannot be used: {error}.")
        return None


def save_ensemble(path: Path, ensemble: Ensemble) -> None:
    write_bytes(path, ensemble.to_bytes())
