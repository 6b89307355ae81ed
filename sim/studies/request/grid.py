"""Variants that a study makes by changing some settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sim.config import Config, ConfigError, Scalar, value_text
from sim.config.limits import MAX_VARIANTS
from sim.config.loading import with_modules
from sim.config.modules import MODULES, ModuleChoice

Settings = dict[str, Scalar]  # dotted keys and their values

TOKENS = "tokens."
SKIPPED_FILE = "skipped.csv"


def point_name(point: Mapping[str, Scalar]) -> str:
    return " ".join(f"{key.removeprefix(TOKENS)}={value_text(value)}" for key, value in point.items())


def variant_at(config: Config, point: Settings, skipped: dict[str, str]) -> Config | None:
    """The config with these settings. If they make no game, the reason goes into `skipped`."""
    name = point_name(point)
    try:
        others = {key: value for key, value in point.items() if (key,) != MODULES}
        modules = [module for value in point.values() if isinstance(value, ModuleChoice) for module in value.modules]
        return replace(with_modules(config, modules, others), name=name, description="")
    except ConfigError as error:
        skipped[name] = " ".join(f"{problem.key}: {problem.cause}" for problem in error.problems)
        return None


def check_names_differ(configs: Sequence[Config]) -> None:
    names = [config.name for config in configs]
    for name in names:
        if names.count(name) > 1:
            raise ConfigError(f"Two variants are called {name!r}. Give each its own `name:` in its file.")


def check_variant_count(count: int) -> None:
    if count > MAX_VARIANTS:
        raise ConfigError(f"That makes {count:,} variants, past the limit of {MAX_VARIANTS:,}. Vary less.")
