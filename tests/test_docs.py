"""The manual's commands, configs and programs run, with few games."""

import io
import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest

import sim
from docs.study import STUDY, blocks, commands
from sim.analysis.goals import parse_goal
from sim.analysis.metrics import METRICS
from sim.config import BUILTIN_BOTS, Weights, builtin_names
from sim.studies.registry import STUDIES
from tests.support import ROOT, manifest, need, reports, table

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
FEW = {
    **dict.fromkeys(("tune", "layouts"), "--budget 300"),
    "review": "--games 4",
    "design": "--budget 10000 --bots greedy",
}


def shrunk(words):
    """With few games, and so with goals that any game meets: every command must then succeed, and write its answer."""
    words = list(words)
    for place, flag in enumerate(words):
        if flag in ("--goal", "--require"):
            metric = METRICS[parse_goal(words[place + 1]).metric]
            words[place + 1] = f"{metric.name}={metric.lowest:g}.."
        elif flag == "--token-mixes":
            words[place + 1] = "2"
    if words[0] in ("tune", "design") and "--goal" not in words:
        words += ["--goal", "turns=1.."]
    return [*words, *FEW.get(words[0], "--games 8").split()]


class Accepted(BaseException):
    pass


def accept(request, *_):
    request.check()
    raise Accepted


def assert_answered(command, out):
    (folder,) = map(Path, re.findall(r"^Files, in (.*): report\.html", out, re.M))
    run = manifest(folder)
    assert (run["command"], run["finished"], run["games_done"] > 0) == (command, True, True)
    assert run["answer"][0] in " ".join(out.split())
    assert "report.html" in run["files"] and all(reports(folder).values())


@pytest.mark.slow
@pytest.mark.usefixtures("short_replays", "without_training")
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.stem)
def test_commands_succeed(page, lbf, monkeypatch):
    """A study is accepted as it is written, and answers when it is shrunk."""
    for name, code in blocks(page, "yaml") + blocks(page, "python"):
        Path(name).write_text(code, "utf-8")
    folders_read = {Path(word).parent.name for words in commands(page) for word in words if word.endswith(".yaml")}
    for words in commands(page):
        if words[0] not in STUDIES or "--template" in words:
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"quit\n")))
            before = set(Path().iterdir())
            assert lbf("", *words).out.strip(), words
            assert words[0] not in ("new", "print", "playtests") or set(Path().iterdir()) > before, words
            continue
        with monkeypatch.context() as patch, pytest.raises(Accepted):
            patch.setattr("sim.lab.carry_out", accept)
            lbf("", *words)
        # The study's page has dozens of long commands, of the kinds that the other pages show.
        if page != STUDY or folders_read & set(words):
            assert_answered(words[0], lbf("", *shrunk(words)).out)


@pytest.mark.slow
def test_the_readme_quotes_what_its_first_command_prints(lbf):
    readme = (ROOT / "README.md").read_text("utf-8")
    quoted = re.search(r"^lbf run retail\n```\n\n((?:> .*\n)+)", readme, re.M)[1]
    assert "ARGS ?= retail\n" in (ROOT / "Makefile").read_text("utf-8")
    assert lbf("run retail").out.startswith(quoted.replace("> ", ""))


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
@pytest.mark.usefixtures("without_page", "without_training")
def test_programs_run(code, capsys):
    if "pyspiel" in code:
        need("pyspiel", "openspiel")
    exec(code, {"__name__": "__main__"})
    assert len(capsys.readouterr().out.splitlines()) >= code.count("print(") > 0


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
