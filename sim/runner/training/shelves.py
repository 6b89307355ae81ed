"""Where brains are kept: in the package, in the user's cache, and in a run's folder."""

from collections.abc import Callable
from pathlib import Path

from sim.bots.learning import brains as brains_module
from sim.bots.learning.brains import Brains, DamagedBrains
from sim.config import BUILTIN_BOTS, load_builtin
from sim.disk import write_bytes
from sim.engine.compiled.cache import cache_folder
from sim.runner.training.course import FIRST_RECIPE, FOUNDATION_GAMES, RECIPE, Course

SHIPPED = Path(brains_module.__file__).with_name("shipped")
SHIPPED_FOUNDATION_SEEDS = (1, 2)
_BRAINS_FILE, _RECIPE_FILE = "brains.zip", "recipe.txt"  # in a run's store


def shipped_courses() -> dict[str, Course]:
    """By the name of their file, foundations first."""
    games = {name: Course.of([load_builtin(name)], BUILTIN_BOTS["club"]) for name in FOUNDATION_GAMES}
    foundations = {f"foundation-{seed}": Course((), seed, 0).foundation for seed in SHIPPED_FOUNDATION_SEEDS}
    return {f"{name}.zip": course for name, course in (foundations | games).items()}


def shipped_path(course: Course) -> Path | None:
    return next((SHIPPED / name for name, each in shipped_courses().items() if each.id == course.id), None)


def cached_path(course: Course) -> Path:
    return cache_folder().with_name("brains") / f"{course.id}-{RECIPE}-{course.positions}.zip"


def path_in_store(store: Path, course_id: str) -> Path:
    return store / course_id / _BRAINS_FILE


def save_in_store(path: Path, brains: Brains) -> None:
    write_bytes(path.with_name(_RECIPE_FILE), str(RECIPE).encode())
    save_brains(path, brains)


def of_other_recipes(store: Path) -> list[Path]:
    """The brains in a run's store that today's training would not give."""

    def recipe(path: Path) -> bytes:
        marker = path.with_name(_RECIPE_FILE)
        return marker.read_bytes().strip() if marker.is_file() else str(FIRST_RECIPE).encode()

    return [path for path in store.glob(f"*/{_BRAINS_FILE}") if recipe(path) != str(RECIPE).encode()]


def read_brains(path: Path | None, note: Callable[[str], None]) -> Brains | None:
    """None if they are missing or damaged."""
    try:
        return Brains.from_bytes(path.read_bytes()) if path and path.is_file() else None
    except (DamagedBrains, OSError) as error:
        note(f"The brains in {path} cannot be used: {error}.")
        return None


def save_brains(path: Path, brains: Brains) -> None:
    write_bytes(path, brains.to_bytes())
