"""The shape of the package."""

import re
from graphlib import TopologicalSorter

from tests.support import ROOT

PACKAGE = ROOT / "sim"
SOURCES = sorted(PACKAGE.rglob("*.py"))


def test_no_scripts_import_each_other_in_a_ring():
    imported = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.[^"']+)["']""")
    imports = {
        script: {(script.parent / name).resolve() for name in imported.findall(script.read_text("utf-8"))}
        for script in PACKAGE.resolve().rglob("*.js")
    }
    assert any(imports.values())
    assert set().union(*imports.values()) <= imports.keys()
    TopologicalSorter(imports).prepare()  # raises CycleError, which names the ring
