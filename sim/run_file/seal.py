"""The checksum that shows an edit, so that stored games are never shown under other rules."""

import hashlib
import json
from typing import Any

SEAL = "seal"


def digest(values: object) -> str:
    """Spacing and the order of keys do not count."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def sealed(data: dict[str, Any]) -> dict[str, Any]:
    """As it will be read back, with its checksum."""
    plain = json.loads(json.dumps(data, ensure_ascii=False).encode("utf-8", "replace"))
    return {**plain, SEAL: digest(plain)}
