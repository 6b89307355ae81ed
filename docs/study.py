"""Runs every command of study.md, into reports/study/. Finished games are reused, so it can be stopped and resumed."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

STUDY = Path(__file__).with_name("study.md")


def blocks(page: Path, language: str) -> list[tuple[str, str]]:
    """Each block of code, with the name that the text before it says to save it under."""
    found = re.findall(rf"(?:`([\w.-]+)`:\n\n)?^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    return [(name or f"block-{number}.{language}", code) for number, (name, code) in enumerate(found)]


def commands(page: Path) -> list[list[str]]:
    """The words after `lbf` on each line of a page's sh blocks."""
    lines = (line for _, code in blocks(page, "sh") for line in code.splitlines())
    return [shlex.split(line)[1:] for line in lines if line.startswith("lbf ")]


def main() -> None:
    folder = Path("reports", "study")
    folder.mkdir(parents=True, exist_ok=True)
    for name, code in blocks(STUDY, "yaml"):
        (folder / name).write_text(code, "utf-8")
    for words in commands(STUDY):
        print(f"\n$ lbf {shlex.join(words)}", flush=True)
        status = subprocess.run([sys.executable, "-m", "sim", *words], cwd=folder).returncode
        if status > 1:  # 1 is an answer too: tune found nothing
            sys.exit(status)


if __name__ == "__main__":
    main()
