"""How one variant's rules differ from another's."""

from typing import NamedTuple

from sim.config import SEATS, Config, normalise
from sim.report.rulebook.chapters import all_rules
from sim.report.rulebook.rule import Fact

_REARRANGED = "the same spaces, rearranged"
_MOST_WORDS = 9  # of a value that reads well straight after its subject
_DESCRIBED = ("spaces.", "marks.", "token_effects.", "house_rules.")


class RuleChange(NamedTuple):
    key: str  # as in `Rule.keys`
    subject: str
    was: str | None  # None for a tile, space, token or house rule that is new
    now: str | None  # None for one that is gone

    @property
    def brief(self) -> str:
        """As `phrase`, but what would need a sentence is only named."""
        if self.now is None or not self.key.startswith((*_DESCRIBED, "board.tiles.")):
            return self.phrase
        return f"new {self.subject}" if self.was is None else f"{self.subject} changed"

    @property
    def phrase(self) -> str:
        """`captures to win 4 (was 5)`"""
        if self.now is None:
            return f"no {self.subject}"
        if self.was is None:
            return f"new {self.subject} ({self.now})"
        if self.now == _REARRANGED:
            return f"{self.subject} rearranged"
        if self.key.startswith("board.tiles."):
            return f"{self.subject} redrawn (now {self.now}; was {self.was})"
        if len(self.now.split()) > _MOST_WORDS or self.key.startswith(_DESCRIBED):
            return f"{self.subject} (now {self.now}; was {self.was})"
        return f"{self.subject} {self.now} (was {self.was})"


def rule_changes(config: Config, baseline: Config) -> list[RuleChange]:
    """In the rulebook's order; what only the baseline has comes last."""
    before, after = _facts(baseline), _facts(config)
    changes = []
    for key, fact in (after | {key: fact for key, fact in before.items() if key not in after}).items():
        if fact.source is not None and key in before and key in after and before[key].source == fact.source:
            continue
        was, now = (facts[key].value if key in facts else None for facts in (before, after))
        was, now = was or fact.absent, now or fact.absent
        seats = zip(SEATS, before.get(key, fact).seats, fact.seats, strict=False)
        if len(moved := [(seat, old, new) for seat, old, new in seats if old != new]) == 1:
            seat, was, now = moved[0]
            changes.append(RuleChange(fact.key, f"{fact.subject} for the {seat} player", was, now))
        elif was and now and was != now and key.startswith("board.tiles."):
            changes.append(RuleChange(fact.key, fact.subject, _without(was, now), _without(now, was)))
        elif was != now:
            changes.append(RuleChange(fact.key, fact.subject, was, now))
        elif key in before and before[key].exact != fact.exact:
            changes.append(RuleChange(fact.key, fact.subject, was, _REARRANGED))
    # That a token is gone says all about its effect.
    return [change for change in changes if change.now or not change.key.startswith("token_effects.")]


def _without(counts: str, shared: str) -> str:
    """Of a tile's counts of spaces, those that its other version does not have too."""
    return ", ".join(count for count in counts.split(", ") if count not in shared.split(", ")) or counts


def _facts(config: Config) -> dict[str, Fact]:
    return {normalise(fact.key): fact for rule in all_rules(config) for fact in rule.facts}
