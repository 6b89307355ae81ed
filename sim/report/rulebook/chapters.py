"""The whole rulebook, in the order in which players need it."""

from sim.config import Config
from sim.report.rulebook import happenings, moving, preparing, winning
from sim.report.rulebook.statements import Chapter, Rule

_CHAPTERS = {
    "The board": preparing.board_rules,
    "Set-up": preparing.set_up_rules,
    "A turn": moving.turn_rules,
    "The fish": moving.fish_rules,
    "Spaces": happenings.space_rules,
    "Tokens": happenings.token_rules,
    "House rules": happenings.house_rules,
    "How effects work": happenings.effect_rules,
    "The end": winning.end_rules,
}


def rulebook(config: Config) -> list[Chapter]:
    chapters = [Chapter(title, [rule for rule in write(config) if rule.text]) for title, write in _CHAPTERS.items()]
    return [chapter for chapter in chapters if chapter.rules]


def all_rules(config: Config) -> list[Rule]:
    """Also those with nothing to tell, whose facts may still differ from another variant's."""
    return [rule for write in _CHAPTERS.values() for rule in write(config)]


def invented_rules(config: Config) -> list[Rule]:
    return [rule for rule in all_rules(config) if rule.is_invented and rule.text]
