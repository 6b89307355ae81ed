"""What is said about a setting: enough to read it, show it, document it and ask for it in a form."""

from dataclasses import dataclass
from typing import Any

from sim.config.reading.readers import Reader

Key = tuple[str, ...]
ANY_NAME = "*"  # in a key, the place of a name that the designer chooses


@dataclass(frozen=True)
class Setting:
    key: str
    read: Reader
    default: Any  # as the model holds it, for one seat; None also where there is no default
    label: str
    help: str
    per_seat: bool = False
    required: bool = False  # of each space or house rule
    # The keys of release 1.0 always count in a run's identity. Any other counts only when it is off its default,
    # so that a new key leaves stored runs as they are.
    original: bool = False

    @property
    def section(self) -> str:
        return self.key.partition(".")[0]

    def is_default(self, value: Any) -> bool:
        return bool(value == ((self.default,) * 2 if self.per_seat else self.default))

    def form_field(self) -> dict[str, Any]:
        """All of the above as JSON: `type`, and where they apply `low`, `high`, `choices` and `most`."""
        return {
            "key": self.key,
            "section": self.section,
            "label": self.label,
            "help": self.help,
            "default": None if self.default is None else self.read.plain(self.default),
            "per_seat": self.per_seat,
            "required": self.required,
            **self.read.form_field(),
        }
