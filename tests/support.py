"""Helpers for tests of the command."""

import html
import json
import os
import re
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pytest

ROOT = Path(__file__).parents[1]
LBF = [sys.executable, "-m", "sim"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or limits")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def missing(reason):
    """CI sets LBF_REQUIRE_ALL, so that nothing is skipped there unnoticed."""
    (pytest.fail if os.environ.get("LBF_REQUIRE_ALL") == "1" else pytest.skip)(reason)


def need(module, extra):
    if find_spec(module) is None:
        missing(f"{module} is missing: install the extra `{extra}`")


def table(folder, name):
    return pd.read_csv(Path(folder, f"{name}.csv"))


def manifest(folder):
    return json.loads(Path(folder, "run.json").read_text("utf-8"))


def reports(folder):
    """Each report's bytes."""
    return {name: Path(folder, name).read_bytes() for name in manifest(folder)["files"]}


def page_text(folder):
    """All the words of a run's page, folded or not."""
    page = Path(folder, "report.html").read_text("utf-8")
    return " ".join(html.unescape(re.sub(r"<(script|style).*?</\1>|<[^>]+>", " ", page, flags=re.S)).split())


def chunks(folder):
    return sorted(Path(folder).glob("store/*/*.npz"))


def compile_for(words):
    """Compile ahead of a command that plays, so that what it prints does not depend on the tests before it."""
    if words and words[0] not in ("check", "new", "list", "print") and not {"--help", "-h", "--version"} & set(words):
        from sim.runner.warmup import warm_up, warm_up_single_moves

        (warm_up_single_moves if words[0] == "play" else warm_up)()


def start(*words, program=LBF, env=None, **options):
    compile_for(words)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "errors": "replace"}
    return subprocess.Popen([*program, *map(str, words)], env=os.environ | (env or {}), **pipes, **options)


def finish(process):
    out, err = process.communicate(timeout=600)
    return Outcome(process.returncode, out, err)


def wait_until(condition, what):
    """The limit only keeps a broken test from hanging."""
    give_up = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < give_up, f"still waiting for {what}"
        time.sleep(0.02)


def all_that_is_said(result):
    """The answer with its cautions, and the notes that only the page and the workbook have."""
    return "\n".join([result.answer, *result.report.notes])
