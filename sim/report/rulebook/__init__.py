"""A variant in plain sentences, made from its config. Nothing here needs the engine or pandas."""

from sim.report.rulebook.changes import RuleChange, rule_changes
from sim.report.rulebook.chapters import all_rules, invented_rules, rulebook
from sim.report.rulebook.effects import (
    house_rule_sentence,
    mark_sentence,
    space_sentence,
    token_meaning,
    token_sentence,
)
from sim.report.rulebook.play import goal_summary
from sim.report.rulebook.rule import BOX, Chapter, Rule, boxed_game, kinds_on_tiles, turn_words
from sim.report.rulebook.set_up import dealing_summary

__all__ = [
    "BOX",
    "Chapter",
    "Rule",
    "RuleChange",
    "all_rules",
    "boxed_game",
    "dealing_summary",
    "goal_summary",
    "house_rule_sentence",
    "invented_rules",
    "kinds_on_tiles",
    "mark_sentence",
    "rule_changes",
    "rulebook",
    "space_sentence",
    "token_meaning",
    "token_sentence",
    "turn_words",
]
