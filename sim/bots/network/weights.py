"""What the members of a club have learned. It is plain numbers: loading it runs no code."""

import hashlib
import io
import json
import zipfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

MEMBERS = 8
FORMAT = 2  # the networks of format 1 learned with reach maps that follow no effects
_MOST_BYTES = 64_000_000


class DamagedNetworks(ValueError):
    pass


class NetworkWeights(NamedTuple):
    """A network's weights, as inference.py describes them. In `Ensemble`, each has the member as its first index."""

    rows: NDArray[Any]
    start: NDArray[Any]
    outputs: NDArray[Any]
    biases: NDArray[Any]


@dataclass(frozen=True)
class Exam:
    """Games of the club against `tactician`, from both seats, after some of its training."""

    positions: int  # that each member had studied by then
    games: int
    wins: int
    draws: int

    @property
    def is_passed(self) -> bool:
        """Whether the club is ahead by more than luck would often give."""
        return self.wins + self.draws / 2 - self.games / 2 > self.games**0.5


@dataclass(frozen=True, eq=False)
class Ensemble:
    inputs: tuple[str, ...]  # the names of the rows
    weights: NetworkWeights
    exams: tuple[Exam, ...] = ()
    variants: int = 1  # how many they were trained on
    format: int = FORMAT
    signature: str = ""  # of shipped ones: see runner/training/remake.py

    @classmethod
    def of(cls, inputs: tuple[str, ...], members: Sequence[NetworkWeights]) -> "Ensemble":
        return cls(inputs, NetworkWeights(*map(np.array, zip(*members, strict=True))))

    @cached_property
    def digest(self) -> str:
        """Of all that decides how they play."""
        found = hashlib.sha256(json.dumps(self.inputs if self.format == 1 else [self.format, self.inputs]).encode())
        for array in self.weights:
            found.update(str(array.shape).encode() + array.astype("<i4").tobytes())
        return found.hexdigest()[:16]

    def rows_for(self, names: Sequence[str]) -> NDArray[Any]:
        """Each member's rows for these inputs. An input that they never met has no weight."""
        rows, places = self.weights.rows, {name: place for place, name in enumerate(self.inputs)}
        with_blank = np.concatenate([rows, np.zeros_like(rows[:, :1])], axis=1)
        return with_blank[:, [places.get(name, -1) for name in names]]

    def to_bytes(self) -> bytes:
        facts = {"format": self.format, "inputs": self.inputs, "variants": self.variants, "digest": self.digest}
        facts["signature"] = self.signature
        facts["exams"] = [asdict(exam) for exam in self.exams]
        # Steps between levels compress better than the levels.
        arrays = self.weights._replace(rows=np.diff(self.weights.rows, axis=2, prepend=np.int16(0)))
        return pack(facts, arrays._asdict())

    @classmethod
    def from_bytes(cls, data: bytes) -> "Ensemble":
        try:
            facts, arrays = unpack(data)
            if facts["format"] not in range(1, FORMAT + 1):
                raise DamagedNetworks(f"they have format {facts['format']}, which needs a later lbf")
            weights = NetworkWeights(**arrays)._replace(rows=arrays["rows"].cumsum(axis=2, dtype=np.int16))
            exams = tuple(Exam(**exam) for exam in facts["exams"])
            ensemble = cls(
                tuple(facts["inputs"]), weights, exams, facts["variants"], facts["format"], facts.get("signature", "")
            )
            if ensemble.digest != facts["digest"] or weights.rows.shape[:2] != (MEMBERS, len(ensemble.inputs)):
                raise DamagedNetworks("their weights are not those that were saved")
        except DamagedNetworks:
            raise
        except (KeyError, TypeError, ValueError) as error:
            raise DamagedNetworks(f"the file is not whole ({error})") from None
        return ensemble


def pack(facts: Any, arrays: dict[str, NDArray[Any]]) -> bytes:
    """A zip archive of JSON and NumPy arrays, whose bytes depend on nothing else."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in {"facts.json": None, **{f"{name}.npy": each for name, each in arrays.items()}}.items():
            part = io.BytesIO(json.dumps(facts).encode() if content is None else b"")
            if content is not None:
                np.save(part, content, allow_pickle=False)
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0
            archive.writestr(entry, part.getvalue(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unpack(data: bytes) -> tuple[Any, dict[str, NDArray[Any]]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MOST_BYTES:
                raise ValueError("too large")
            names = [name.removesuffix(".npy") for name in archive.namelist() if name.endswith(".npy")]
            arrays = {name: np.load(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False) for name in names}
            return json.loads(archive.read("facts.json")), arrays
    except Exception as error:  # damaged bytes surface as errors of zipfile, zlib, struct, NumPy and JSON
        raise DamagedNetworks(f"the file is not whole ({error})") from None
