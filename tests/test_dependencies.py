"""Libraries whose other releases are known or likely to behave differently."""

import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement

from tests.support import ROOT


@pytest.mark.parametrize(("name", "refused"), [("numba", ["0.99"]), ("optuna", ["4.9", "6.0"]), ("filelock", ["3.15"])])
def test_the_tested_release_is_admitted_and_unfit_ones_are_not(name, refused):
    """Numba's private names may move, Optuna's search changes, and an old filelock takes ENOLCK for a held lock."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (wanted,) = (each for each in map(Requirement, project["dependencies"]) if each.name == name and not each.marker)
    assert metadata.version(name) in wanted.specifier
    assert not list(wanted.specifier.filter(refused))
