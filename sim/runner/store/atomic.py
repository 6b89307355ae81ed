"""Writing a file so that it is either whole or not there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sim.disk import UNFINISHED, patiently
from sim.runner.run_error import RunError


class FileInUse(RunError):
    """Another program holds the file that was to be replaced."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} cannot be replaced. If it is open in Excel or elsewhere, close it.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to; what is written there takes the place of `path` when the block ends."""
    part = path.with_name(f".{path.name}{UNFINISHED}")
    try:
        yield part
        with patiently(lambda: part.open("rb+")) as file:
            os.fsync(file.fileno())
        try:
            patiently(lambda: part.replace(path))
        except PermissionError:
            raise FileInUse(path) from None
    except OSError as error:
        raise RunError(
            f"{path} cannot be written: {error.strerror or error}. "
            "The finished games are kept; mend this and run the same command again."
        ) from error
    finally:
        with suppress(OSError):
            part.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as part:
        part.write_bytes(text.encode("utf-8", "replace"))


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as part:
        path.parent.mkdir(parents=True, exist_ok=True)
        part.write_bytes(data)
