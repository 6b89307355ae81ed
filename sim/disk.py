"""Care with files, most of it for Windows."""

import os
import re
import sys
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

UNFINISHED = ".lbf-part"
# Refused on every system, since configs are passed around. On Windows, what is written to nul.yaml vanishes.
NOT_ON_WINDOWS = re.compile(
    r'^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9\xb9\xb2\xb3]) *(\.|$)|[<>:"|?*\x00-\x1f]', re.IGNORECASE
)
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0) if sys.platform == "win32" else ()  # seconds


def is_inside(path: Path, folder: Path) -> bool:
    """Whether it stays in the folder, which is given resolved, both as written and with every link followed."""
    # As written first: on Windows, merely resolving a network path would call that host.
    written = Path(os.path.abspath(path))  # noqa: PTH100
    return written.is_relative_to(folder) and Path(os.path.realpath(path)).is_relative_to(folder)


def check_writable(folder: Path) -> None:
    """Raises OSError if it is not. `tempfile` would try name after name for ever on Windows."""
    probe = folder / f".{uuid.uuid4().hex}{UNFINISHED}"
    probe.touch(exist_ok=False)
    patiently(lambda: probe.unlink(missing_ok=True))


def patiently(action: Callable[[], Result]) -> Result:
    """On Windows a file cannot be moved or removed while a virus scanner or an indexer has it open for a moment."""
    for pause in _PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()
