"""Runs every command of study.md, into reports/study/. Finished games are reused, so it can be stopped and resumed."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

STUDY = Path(__file__).with_name("study.md")


def commands(page: Path) -> list[list[str]]:
    """The words after `lbf` on each line of a page's sh blocks."""
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [shlex.split(line)[1:] for block in blocks for line in block.splitlines() if line.startswith("lbf ")]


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
