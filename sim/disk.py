"""Care with files that Windows needs."""

import sys
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

UNFINISHED = ".lbf-part"
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0) if sys.platform == "win32" else ()  # seconds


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
