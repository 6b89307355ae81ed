"""The manual's commands, configs and programs run, with few games."""

import io
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import sim
from docs.study import commands
from sim.config import BUILTIN_BOTS, Weights, builtin_names
from tests.support import ROOT, need, table

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
FEW = {
    **dict.fromkeys(("run", "compare", "sweep", "ladder"), "--games 8"),
    **dict.fromkeys(("tune", "layouts"), "--budget 300"),
}


def blocks(page, language):
    """Each block of code, with the name that the text before it says to save it under."""
    found = re.findall(rf"(?:`([\w.-]+)`:\n\n)?^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    return [(name or f"block-{number}.{language}", code) for number, (name, code) in enumerate(found)]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.stem)
def test_commands_run(page, lbf, monkeypatch):
    for name, code in blocks(page, "yaml") + blocks(page, "python"):
        Path(name).write_text(code, "utf-8")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"quit\n")))
    # The study repeats some commands for every ruling; one of each will do.
    distinct = {re.sub(r"--set \S+", "", " ".join(words)): words for words in commands(page)}
    for words in distinct.values():
        lbf("", *words, *FEW.get(words[0], "").split(), status=(0, 1))
        for nearest in Path().glob("*/nearest.yaml"):  # so few games confirm nothing, and later commands need an answer
            nearest.with_name("tuned.yaml").write_bytes(nearest.read_bytes())


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "yaml")], ids=lambda page: page.stem)
def test_configs_play(page, tmp_path):
    for name, code in blocks(page, "yaml"):
        (tmp_path / name).write_text(code, "utf-8")
        assert len(sim.simulate(tmp_path / name, 3)) == 3


@pytest.mark.parametrize("code", [code for _, code in blocks(ROOT / "docs/python.md", "python")], ids=lambda _: "")
def test_programs_run(code, tmp_path):
    if "pyspiel" in code:
        need("pyspiel", "openspiel")
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


@each_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        file, _, anchor = target.partition("#")
        path = page.parent / file if file else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], target


def test_the_tables_name_what_the_product_has(lbf):
    bots, runs, configs = ((ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("bots", "runs", "configs"))
    assert all(f"| `{name}` |" in bots for name in BUILTIN_BOTS)
    assert all(f"| `{name}` |" in configs for name in builtin_names())
    for weight in fields(Weights):
        values = (getattr(BUILTIN_BOTS[bot].weights, weight.name) for bot in ("tactician", "expert"))
        assert "| `{}` | {:g} | {:g} |".format(weight.name, *values) in bots
    lbf("run --games 1 --out here")
    assert all(f"`{column}`" in runs for column in table("here", "games"))
