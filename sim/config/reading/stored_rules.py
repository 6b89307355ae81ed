"""A run's folder, read as a config: the rules that the run was asked about."""

import json
import os
from pathlib import Path

from sim.config.errors import Invalid, Where
from sim.config.reading.tree import Node, from_python

MANIFEST = "run.json"


def is_run(path: Path) -> bool:
    return os.path.isfile(path / MANIFEST)  # noqa: PTH113 (unlike Path's, it never raises)


def stored_tree(folder: Path) -> Node:
    """The name tells of the run, so that these rules can be compared with the config that they came from."""
    try:
        data = json.loads((folder / MANIFEST).read_text("utf-8-sig"))
        config = data["variants"][0]["config"]
        return from_python({**config, "name": f"{config['name']} (run {data['id'][:8]})"}, Where(str(folder)))
    except (OSError, ValueError, RecursionError, LookupError, TypeError):
        mend = "The command that made the run will write it again."
        raise Invalid(f"its {MANIFEST} is damaged, so the run's rules cannot be read.", mend) from None
