"""A network trained on release 1.0 reads the same tensors and gives the same action numbers."""

import numpy as np
import pytest

from tests.release.openspiel_games import CONFIGS, seen
from tests.support import ROOT, need


@pytest.mark.parametrize("name", CONFIGS)
def test_action_numbers_and_tensors_are_as_released(name, tmp_path):
    need("pyspiel", "openspiel")
    with np.load(ROOT / "tests/data/release-1.0/openspiel.npz") as released:
        for key, now in seen(name, tmp_path).items():
            np.testing.assert_array_equal(now, released[key], err_msg=key)
