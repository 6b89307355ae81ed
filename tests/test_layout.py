"""The shape of the package."""

import re

from tests.support import ROOT

PACKAGE = ROOT / "sim"
SOURCES = sorted(PACKAGE.rglob("*.py"))


def test_a_change_to_any_kernel_gives_the_compiled_engine_a_new_folder():
    from sim.engine.compiled.jit import _KERNEL_SOURCES

    kernels = {file for file in SOURCES if re.search(rb"^@(entry|kernel|inline|splice)\b", file.read_bytes(), re.M)}
    assert kernels
    assert kernels - {file for pattern in _KERNEL_SOURCES for file in PACKAGE.glob(pattern)} == set()
