"""A variant in plain sentences, made from its config. Nothing here needs the engine or pandas."""

from sim.report.rulebook.amendments import RuleChange, rule_changes
from sim.report.rulebook.chapters import all_rules, invented_rules, rulebook
from sim.report.rulebook.clauses import conditions_clause, effects_clause, kinds_on_tiles, turn_words
from sim.report.rulebook.happenings import (
    house_rule_sentence,
    space_meaning,
    space_sentence,
    token_meaning,
    token_sentence,
)
from sim.report.rulebook.preparing import dealing_summary
from sim.report.rulebook.statements import Chapter, Rule
from sim.report.rulebook.winning import goal_summary

__all__ = [
    "Chapter",
    "Rule",
    "RuleChange",
    "all_rules",
    "conditions_clause",
    "dealing_summary",
    "effects_clause",
    "goal_summary",
    "house_rule_sentence",
    "invented_rules",
    "kinds_on_tiles",
    "rule_changes",
    "rulebook",
    "space_meaning",
    "space_sentence",
    "token_meaning",
    "token_sentence",
    "turn_words",
]
