"""The manual's commands, configs and programs run, with few games."""

import io
import re
import shlex
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import sim
from docs.study import commands
from sim.analysis.goals import parse_goal
from sim.analysis.metrics import METRICS
from sim.config import BUILTIN_BOTS, Weights, builtin_names, limits
from tests.support import ROOT, need, table

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
FEW = {
    **dict.fromkeys(("run", "compare", "sweep", "ladder", "train"), "--games 8 --jobs 1"),
    **dict.fromkeys(("tune", "layouts"), "--budget 300 --jobs 1"),
    "review": "--games 4 --jobs 1",
    "design": "--budget 10000 --bots greedy --jobs 1",
}


def blocks(page, language):
    """Each block of code, with the name that the text before it says to save it under."""
    found = re.findall(rf"(?:`([\w.-]+)`:\n\n)?^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    return [(name or f"block-{number}.{language}", code) for number, (name, code) in enumerate(found)]


def shrunk(words):
    """With few games, and so with goals that any game meets: every command must then succeed, and write its answer."""
    words = list(words)
    for place, flag in enumerate(words):
        if flag in ("--goal", "--require"):
            metric = METRICS[parse_goal(words[place + 1]).metric]
            words[place + 1] = f"{metric.name}={metric.lowest:g}.."
    if words[0] in ("tune", "design") and "--goal" not in words:
        words += ["--goal", "turns=1.."]
    return [*words, *FEW.get(words[0], "").split()]


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.stem)
def test_commands_succeed(page, lbf, monkeypatch):
    for name, code in blocks(page, "yaml") + blocks(page, "python"):
        Path(name).write_text(code, "utf-8")
    for words in commands(page):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"quit\n")))
        lbf("", *shrunk(words))


@each_page
def test_commands_can_be_pasted_into_any_shell(page):
    """At its prompt, zsh takes # for an argument; and PowerShell knows no `source`."""
    for _, code in blocks(page, "(?:sh|text)"):
        for line in re.findall(r"^(?:lbf|make|dask|uv|pipx?|python3?|source|git|cd) .*", code, re.M):
            assert not line.startswith("source")
            assert shlex.split(line, comments=True) == shlex.split(line), line


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "yaml")], ids=lambda page: page.stem)
@pytest.mark.slow
def test_configs_play(page, tmp_path):
    for name, code in blocks(page, "yaml"):
        (tmp_path / name).write_text(code, "utf-8")
        assert len(sim.simulate(tmp_path / name, 3, bots="greedy")) == 3


@pytest.mark.slow
@pytest.mark.parametrize("code", [code for _, code in blocks(ROOT / "docs/python.md", "python")], ids=lambda _: "")
def test_programs_run(code, tmp_path):
    if "pyspiel" in code:
        need("pyspiel", "openspiel")
    code = f"from sim.config import limits; limits.TRAINING_POSITIONS = {limits.TRAINING_POSITIONS}\n{code}"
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
