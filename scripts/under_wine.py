"""The installed command under Wine, which is not Windows. `make test-windows` runs these; CI does not."""

import os
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.support import ROOT, finish, manifest, reports, start

PYTHON = Path(os.environ["LBF_WINDOWS_PYTHON"])
SAME_BYTES = (
    "run retail --games 6000 --jobs 2 --xlsx",  # enough to start workers
    "compare retail shark big-board --bots expert,child --games 6 --decimal-comma",
    "sweep retail --bots greedy --vary win.captures=3,4 --games 100",
    "mixes nets --bots greedy --size 3 --budget 4000",
    "tune retail --bots greedy --vary win.captures=2..5 --goal turns=..25 --budget 500",
    "layouts retail --bots greedy --budget 600",
    "ladder retail --bots random,greedy --games 40",
    "train whale --set bots.brief.kind=club --set bots.brief.training=0.1 --bots brief --games 20",
    "review retail --budget 1000",
    "design retail --edits 2 --bots greedy --budget 10000",
    "playtests games.csv retail --games 40",
)
# Runs in a console of its own, and presses Ctrl-C there once the first worker exists.
CTRL_C = """
import ctypes, pathlib, signal, subprocess, sys, psutil
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
with open("told.txt", "w") as told:
    words = "-m sim run --games 1000000 --jobs 2 --quiet --out run".split()
    run = subprocess.Popen([sys.executable, *words], stdout=told, stderr=told)
    while run.poll() is None and len(psutil.Process(run.pid).children()) < 2:
        psutil.time.sleep(0.05)
    psutil.time.sleep(0.5)
    ctypes.windll.kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
    try:
        pathlib.Path("status.txt").write_text(str(run.wait(120)))
    finally:
        run.kill()
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def python(*words, status=(0,)):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["LBF_CACHE_DIR"] = f"Z:{PYTHON.parents[1] / 'cache'}"
    command = ["wine", PYTHON, *words]
    done = subprocess.run(command, input=b"", capture_output=True, env=environment, timeout=900)
    told = done.stderr.decode(errors="replace")
    assert done.returncode in status and "Traceback" not in told, told
    return done.stdout.decode(errors="replace") + told


def lbf(line, status=(0,)):
    return python("-m", "sim", *shlex.split(line), status=status)


def contents(folder):
    """A workbook is compared by its parts: its library ends their lines, and marks the archive, by the system."""
    files = reports(folder)
    if files.pop("report.xlsx", None):
        with zipfile.ZipFile(Path(folder, "report.xlsx")) as book:
            files |= {part: book.read(part).replace(b"\r\n", b"\n") for part in book.namelist()}
    return files


@pytest.mark.parametrize("line", SAME_BYTES, ids=lambda line: line.split()[0])
def test_the_reports_have_the_same_bytes_as_on_linux(line):
    shutil.copy(ROOT / "docs/sample-by-bots.csv", "games.csv")
    here = finish(start(*line.split(), "--out", "linux"))
    assert here.status == 0 or (here.status == 1 and line.startswith("design")), here  # 1: nothing helped
    lbf(f"{line} --out windows", status=(here.status,))
    linux, windows = contents("linux"), contents("windows")
    assert manifest("linux")["id"] == manifest("windows")["id"]
    assert [name for name in linux | windows if linux.get(name) != windows.get(name)] == []


def test_a_run_from_linux_reports_replays_and_extends():
    assert finish(start("run", "--games", 30, "--out", "größe")).status == 0
    before = contents("größe")
    lbf("report größe")
    assert contents("größe") == before
    assert '"winner"' in lbf("replay größe 7 --format json")
    assert "20 were played now" in lbf("run --games 40 --out größe")  # ten of them look for a stand-off


def test_the_kit_has_the_same_bytes_as_on_linux():
    assert finish(start("print", "whale", "--out", "linux.html")).status == 0
    lbf("print whale --out windows.html")
    assert Path("windows.html").read_bytes() == Path("linux.html").read_bytes()


def test_a_closed_pipe_is_no_failure():
    script = (
        "import subprocess as s, sys; run = s.Popen([sys.executable, '-m', 'sim', 'list'], stdout=s.PIPE)\n"
        "run.stdout.close(); sys.exit(run.wait())"
    )
    assert python("-c", script) == ""


@pytest.mark.parametrize(("seconds", "status"), [(0.3, 0), (60, 1)])
def test_a_file_that_is_held_open_is_replaced_once_it_is_let_go(seconds, status):
    script = (
        "import pathlib, sys, threading; from sim.disk import FileInUse, write_text\n"
        f"held = open('file', 'w'); timer = threading.Timer({seconds}, held.close)\n"
        "timer.daemon = True; timer.start()\n"
        "try: write_text(pathlib.Path('file'), 'new')\n"
        "except FileInUse: sys.exit(1)"
    )
    python("-c", script, status=(status,))
    assert Path("file").read_text() == ("" if status else "new")


def test_a_device_is_no_name_for_a_config():
    assert "nul" in lbf("new nul", status=(2,))


def test_more_than_61_jobs_are_cut():
    assert "61 jobs at most" in lbf("run --games 5 --jobs 100")


def test_ctrl_c_as_the_workers_start_says_only_how_to_go_on():
    Path("press.py").write_text(CTRL_C)
    python("-c", "import subprocess as s, sys; s.run([sys.executable, 'press.py'], creationflags=s.CREATE_NO_WINDOW)")
    assert Path("status.txt").read_text() == "130"
    assert Path("told.txt").read_text().startswith("Stopped.")
    assert len(Path("told.txt").read_text().strip().splitlines()) == 1
