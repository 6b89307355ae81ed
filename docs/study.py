"""Runs every command of study.md, into reports/study/. Finished games are reused, so it can be stopped and resumed."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

STUDY = Path(__file__).with_name("study.md")


def commands(page: Path, most_rulings: int | None = None) -> list[list[str]]:
    """The words after `lbf` on each line of a page's sh blocks. RULING stands for each one in the page's table."""
    text = page.read_text("utf-8")
    rulings = re.findall(r"^\| `([\w.]+=\w+)` \|", text, re.MULTILINE)[:most_rulings]
    blocks = re.findall(r"^```sh\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    lines = [line for block in blocks for line in block.splitlines() if line.startswith("lbf ")]
    filled = [line.replace("RULING", ruling) for line in lines for ruling in (rulings if "RULING" in line else [""])]
    return [shlex.split(line)[1:] for line in filled]


def main() -> None:
    folder = Path("reports", "study")
    folder.mkdir(parents=True, exist_ok=True)
    for words in commands(STUDY):
        print(f"\n$ lbf {shlex.join(words)}", flush=True)
        status = subprocess.run([sys.executable, "-m", "sim", *words], cwd=folder).returncode
        if status > 1:  # 1 is an answer too: tune found nothing
            sys.exit(status)


if __name__ == "__main__":
    main()
