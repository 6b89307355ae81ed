"""How much of each thing a page shows, so that it stays small enough to send."""

from dataclasses import astuple, dataclass

MOST_BYTES = 4_800_000
LONGEST_TEXT = 10_000


@dataclass(frozen=True)
class Room:
    blocks: int = 200  # of a section, and sections of a page
    variants: int = 24  # that are drawn, each with its charts and a game
    rows: int = 500
    columns: int = 80
    points: int = 200
    spaces: int = 10_000  # of boards or tiles drawn side by side
    actions: int = 1_500  # of one replay
    stalled_actions: int = 160  # enough to see how a game begins, and how it is stuck

    def halved(self) -> "Room":
        return Room(*(max(limit // 2, 2) for limit in astuple(self)))
