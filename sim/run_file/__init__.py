"""run.json: what was asked, what was played, and the answer. It is read and written here alone, as plain data.

This imports nothing of the lab but `disk`, so that `config` can read a run's rules and `lbf list` stays quick.
"""

import json
import os
from pathlib import Path
from typing import Any, NotRequired, TypedDict, cast

from sim.run_file import format_1
from sim.run_file.seal import SEAL, digest, sealed

RUN_FILE = "run.json"
BACKUP = "store/as-written.json"  # a copy, with which an edited run.json is mended
EARLIER_ANSWERS = "earlier-answers"  # a folder for each, with its reports
ANSWER_FILE = "answer.json"  # among those: run.json as it was then
FORMAT_VERSION = 2
VERDICTS = "verdicts"  # in the details: a sentence on each variant that the answer quotes, by its `rules_key`

Caution = dict[str, Any]  # a "code", and the figures that its sentence needs


class AskedConfig(TypedDict):
    name: str
    path: str | None  # a built-in's name, or a path from the folder in which the run was asked; None if it had neither


class StoredVariant(TypedDict):
    name: str
    stage: str
    bots: list[str]
    games: int
    games_done: int
    store: str
    traced: bool
    layouts: list[str]
    courses: NotRequired[list[str]]
    held: NotRequired[list[Any]]
    screened: NotRequired[bool]
    builtin: str
    config: dict[str, Any]


class RunFile(TypedDict):
    """The fields are explained in `Manifest`, which holds them as objects."""

    engine_version: int
    id: str
    command: str
    command_line: str
    request: dict[str, Any]
    configs: list[AskedConfig]
    question: str
    answer: list[str]
    name: str
    seed: int
    tolerance: float
    bots: dict[str, dict[str, Any]]
    finished: bool
    files: list[str]
    details: dict[str, Any]
    cautions: list[Caution]
    games_done: int
    variants: list[StoredVariant]


class Unreadable(Exception):
    def __init__(self, cause: str, mend: str) -> None:
        super().__init__(cause, mend)
        self.cause, self.mend = cause, mend  # the cause follows "run.json"


def is_run(path: Path) -> bool:
    return os.path.isfile(path / RUN_FILE)  # noqa: PTH113 (unlike Path's, it never raises)


def read_run_file(folder: Path, name: str = RUN_FILE) -> RunFile:
    """In today's format, whichever release wrote it. Raises Unreadable unless it is as it was written."""
    has_backup = os.path.isfile(folder / BACKUP)  # noqa: PTH113
    mend = f"{f'Copy {BACKUP} over it' if has_backup else 'Undo the edit'}, or repeat the command that made the run."
    try:
        data = json.loads((folder / name).read_text("utf-8-sig"))
        if (version := data["format_version"]) > FORMAT_VERSION:
            raise Unreadable(f"has format {version}, and this lbf reads up to {FORMAT_VERSION}", "Upgrade lbf.")
        # Only release 1.0 wrote no seal, and it kept no backup.
        if data.pop(SEAL) == digest(data) if SEAL in data or has_backup else format_1.is_consistent(data):
            return cast(RunFile, format_1.migrated(data, folder) if version == 1 else data)
    except OSError as error:
        raise Unreadable(f"cannot be read ({error.strerror})", "Close any program that holds it.") from None
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        pass
    raise Unreadable("was edited or is damaged", f"{mend} No game is lost.")


def run_file_text(data: RunFile) -> str:
    return json.dumps(sealed({"format_version": FORMAT_VERSION, **data}), indent=1, ensure_ascii=False) + "\n"
