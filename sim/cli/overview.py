"""The commands in `lbf --help`, grouped by the designer's path."""

from inspect import cleandoc
from typing import Any

from typer.core import TyperGroup

from sim.studies.registry import STUDIES


def _studies(purpose: str) -> list[str]:
    return [name for name, study in STUDIES.items() if study.purpose == purpose]


GROUPS = {
    "1. Invent": ["studio", "new", "check", "list"],
    "2. Review": _studies("review"),
    "3. Improve": _studies("improve"),
    "4. Print": ["print"],
    "5. Playtest": ["play", *_studies("playtest")],
    "Stored runs": ["report", "replay"],
}


class Overview(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, self.commands))
        for title, names in GROUPS.items():
            rows = [(name.ljust(widest), cleandoc(self.commands[name].help or "").splitlines()[0]) for name in names]
            with formatter.section(title):
                formatter.write_dl(rows)
