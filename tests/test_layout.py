"""A name leads to one place in the package."""

import ast
import re
from collections import defaultdict

from tests.support import ROOT

PACKAGE = ROOT / "sim"
SOURCES = sorted(PACKAGE.rglob("*.py"))
STUDY_PARTS = ("request", "play", "findings")


def repeated(names_and_files):
    places = defaultdict(list)
    for name, file in names_and_files:
        places[name].append(file.relative_to(PACKAGE).as_posix())
    return {name: files for name, files in places.items() if len(files) > 1}


def test_no_module_name_occurs_twice():
    modules = [file for file in SOURCES if not file.stem.startswith("__")]
    parts = [file for file in modules if file.parents[1] == PACKAGE / "studies" and file.stem in STUDY_PARTS]
    assert repeated((file.stem, file) for file in modules if file not in parts) == {}


def test_no_class_name_occurs_twice():
    nodes = ((node, file) for file in SOURCES for node in ast.walk(ast.parse(file.read_bytes())))
    assert repeated((node.name, file) for node, file in nodes if isinstance(node, ast.ClassDef)) == {}


def test_a_change_to_any_kernel_gives_the_compiled_engine_a_new_folder():
    from sim.engine.compiled.jit import _KERNEL_SOURCES

    kernels = {file for file in SOURCES if re.search(rb"^@(entry|kernel|inline|splice)\b", file.read_bytes(), re.M)}
    assert kernels
    assert kernels - {file for pattern in _KERNEL_SOURCES for file in PACKAGE.glob(pattern)} == set()
