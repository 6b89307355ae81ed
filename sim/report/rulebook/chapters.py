"""The whole rulebook, in the order in which players need it."""

from sim.config import Config
from sim.report.rulebook import effects, play, set_up
from sim.report.rulebook.rule import Chapter, Rule

_CHAPTERS = {
    "The board": set_up.board_rules,
    "Set-up": set_up.set_up_rules,
    "A turn": play.turn_rules,
    "The fish": play.fish_rules,
    "Marks": effects.mark_rules,
    "Spaces": effects.space_rules,
    "Tokens": effects.token_rules,
    "House rules": effects.house_rules,
    "How effects work": effects.effect_rules,
    "The end": play.end_rules,
}


def rulebook(config: Config) -> list[Chapter]:
    chapters = [Chapter(title, [rule for rule in write(config) if rule.text]) for title, write in _CHAPTERS.items()]
    return [chapter for chapter in chapters if chapter.rules]


def all_rules(config: Config) -> list[Rule]:
    """Also those with nothing to tell, whose facts may still differ from another variant's."""
    return [rule for write in _CHAPTERS.values() for rule in write(config)]


def invented_rules(config: Config) -> list[Rule]:
    return [rule for rule in all_rules(config) if rule.is_invented and rule.text]
