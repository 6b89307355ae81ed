"""What a bot `avoids`, as the events that it must not cause."""

from collections.abc import Iterable

from sim.config import SIZES, Config
from sim.config.bots import HAND, WRECKS
from sim.config.limits import MAX_TOKEN_KINDS
from sim.engine import events
from sim.engine.codes import CURRENT, KIND_COUNT, SIZE_COUNT
from sim.engine.notation import kind_names

MOST_AVOIDED = 2 * KIND_COUNT + SIZE_COUNT + MAX_TOKEN_KINDS


def avoided_events(subjects: Iterable[str], config: Config) -> list[tuple[int, int]]:
    """The kind and subject of each. What the variant lacks is avoided with no effort."""
    kinds = kind_names(config)
    known = {size: [(events.GREW, number)] for number, size in enumerate(SIZES)}
    known[WRECKS] = [(events.STEPPED, events.THROUGH_WRECK)]
    known[HAND] = [(events.USED, token) for token in range(MAX_TOKEN_KINDS)]
    known |= {name: [(events.ARRIVED, kind)] for kind, name in enumerate(kinds)}
    known[kinds[CURRENT]].append((events.DRIFTED, CURRENT))
    return [event for subject in dict.fromkeys(subjects) for event in known.get(subject, [])]
