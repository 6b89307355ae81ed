"""The cache of compiled code, with a small kernel in place of the engine."""

import importlib
import signal
import sys

import pytest

from sim.engine.compiled import cache
from sim.runner.warmup import COMPILING, GOING_ALONE, WAITING
from tests.support import finish, posix_only, start, wait_until

TINY = {
    "tiny_settings": """
import numpy as np

SPACES = ("sea", "wreck")
WORTH = np.zeros(2000, int)
FACTOR = 2
UNUSED = 0
""",
    "tiny_kernel": """
import tiny_settings
from tiny_settings import SPACES, WORTH
from sim.engine.compiled.jit import kernel

WRECK = SPACES.index("wreck")

@kernel
def scaled(number, extra=0):  # a comment
    return tiny_settings.FACTOR * number + WRECK + WORTH[1000] + extra
""",
    "tiny_entry": """
from tiny_kernel import scaled
from sim.engine.compiled.jit import entry

@entry
def answer(number):
    return later(number)

later = scaled
""",
}


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """Imports the kernels anew, as a later process would, after an edit. Gives their answer, and if they compiled."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")

    def run(old="", new=""):
        for name, text in TINY.items():
            if not (file := tmp_path / f"{name}.py").exists() or (old and old in text):
                file.write_text(text.replace(old, new))
        importlib.invalidate_caches()
        answer = importlib.import_module("tiny_entry").answer
        outcome = answer(20), answer.stats.cache_misses.total() > 0
        for name in TINY:
            del sys.modules[name]
        return outcome

    assert run() == (41, True)
    return run


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"sea", "wreck"', '"wreck", "sea"', (40, True)),
        ("FACTOR = 2", "FACTOR = 3", (61, True)),
        ("UNUSED = 0", "WORTH[1000] = 5", (46, True)),
        ("+ WRECK", "- WRECK", (39, True)),
        ("extra=0", "extra=7", (48, True)),
        ("UNUSED = 0", "UNUSED = 1", (41, False)),
        ("a comment", "another", (41, False)),
    ],
)
def test_an_entry_compiles_again_just_when_something_that_it_uses_changes(tiny, old, new, expected):
    assert tiny(old, new) == expected


@pytest.mark.parametrize(("ending", "kept"), [("nbi", 0), ("nbi", 30), ("nbc", 0), ("nbc", 1000)])
def test_a_damaged_file_is_compiled_again_once(tiny, tmp_path, ending, kept):
    (damaged,) = (tmp_path / "cache").rglob(f"*.{ending}")
    damaged.write_bytes(damaged.read_bytes()[:kept])
    assert [tiny(), tiny()] == [(41, True), (41, False)]


# The worker is a process of its own, and must find the code that was compiled here.
WITH_A_WORKER = """
import joblib

def answer_and_compiles():
    from tiny_entry import answer
    return answer(20), answer.stats.cache_misses.total()

print(answer_and_compiles(), joblib.Parallel(2)([joblib.delayed(answer_and_compiles)()])[0])
"""


@pytest.mark.slow
def test_with_no_writable_cache_a_temporary_one_serves_and_nothing_is_written_into_the_install(tmp_path):
    """Permissions do not bind root, so the cache is put below a file."""
    for folder in (install := tmp_path / "install", temporary := tmp_path / "temporary"):
        folder.mkdir()
    for name, text in TINY.items():
        (install / f"{name}.py").write_text(text)
    before = set(tmp_path.rglob("*"))
    env = {"LBF_CACHE_DIR": f"{install}/tiny_entry.py/cache", "PYTHONDONTWRITEBYTECODE": "1", "TMPDIR": str(temporary)}
    outcome = finish(start(program=[sys.executable, "-c", WITH_A_WORKER], env=env, cwd=install))
    assert outcome.out.strip() == "(41, 1) (41, 0)", outcome
    assert set(tmp_path.rglob("*")) == before


# Goes through the real `warm_up`. Given a file, it holds its turn until that is gone.
FIRST_RUN = """
import pathlib, sys, time
from sim import disk
from sim.engine.compiled.jit import entry
from sim.runner import warmup

@entry
def double(number):
    return 2 * number

def use():
    for file in map(pathlib.Path, sys.argv[1:]):
        file.touch()
        while file.exists():
            time.sleep(0.02)
    double(1)

disk._SILENCE, warmup._play_a_game = 5, use
warmup.warm_up(lambda text: print(text, flush=True))
print(double(21))
"""


@pytest.fixture
def first_runs(tmp_path):
    """A process that holds its turn, the file to delete for it to go on, and a function that starts another."""
    (tmp_path / "small.py").write_text(FIRST_RUN)

    def run(*words):
        program, env = [sys.executable, tmp_path / "small.py", *words], {"LBF_CACHE_DIR": str(tmp_path / "cache")}
        return start(program=program, env=env, start_new_session=True)

    first = run(busy := tmp_path / "busy")
    try:
        wait_until(busy.exists, "the first process to take its turn")
        yield first, busy, run
    finally:
        first.kill()
        first.wait()


@pytest.mark.slow
def test_of_two_first_runs_one_compiles_while_the_other_says_that_it_waits(first_runs):
    first, busy, run = first_runs
    second = run()
    assert second.stdout.readline().strip() == WAITING
    busy.unlink()
    assert finish(first).out.splitlines() == [COMPILING, "42"]
    assert finish(second).out.splitlines() == ["42"]


@pytest.mark.slow
@posix_only
def test_a_suspended_compile_holds_up_no_other(first_runs):
    first, _, run = first_runs
    first.send_signal(signal.SIGSTOP)
    assert finish(run()).out.splitlines()[-3:] == [GOING_ALONE, COMPILING, "42"]
