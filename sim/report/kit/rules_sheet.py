"""The rulebook as paragraphs of known height, with what differs from another variant marked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sim.config import Config
from sim.report.grammar import capital
from sim.report.html.boards import KeyLine, legend
from sim.report.kit.paper import batches, wrapped
from sim.report.rulebook import Rule, RuleChange, all_rules, rule_changes, rulebook

_COLUMN, _ICON, _LINE, _GAP, _HEADING = 88, 10, 3.8, 1.2, 6.5  # millimetres, as in kit.css
_POINTS = 9
_MOST_LINES = 40  # a longer paragraph is cut into several, so that each fits a column
_PICTURE = 74


class Paragraph(NamedTuple):
    text: str
    is_changed: bool = False
    art: str = ""
    heading: str = ""  # of the chapter that it opens
    is_board: bool = False  # a picture of the layout, in place of text

    @property
    def height(self) -> float:
        if self.is_board:
            return _PICTURE
        text = _LINE * len(wrapped(self.text, _COLUMN - _ICON * bool(self.art), _POINTS))
        return max(text, (_ICON - 2) * bool(self.art)) + _GAP + _HEADING * bool(self.heading)


def paragraphs(config: Config, other: Config | None, changes_only: bool, notes: Sequence[str]) -> list[Paragraph]:
    changes = rule_changes(config, other) if other else []
    known = {rule.text for rule in all_rules(other or config)}
    key, found, told = legend(config), _chapter("", [Paragraph(note) for note in notes]), set()
    for chapter in rulebook(config):
        body = [_paragraph(rule, changes, known, key) for rule in chapter.rules]
        body = [paragraph for paragraph in body if paragraph.is_changed or not changes_only]
        if chapter.title == "Spaces" and body:
            body += [Paragraph(line.text, art=line.art) for line in key if line.art.startswith("mark-")]
        found += _chapter(chapter.title, body)
        if chapter.title == "The board" and body and not (config.board.shuffle and config.board.rotate):
            found.append(Paragraph("", is_board=True))
        told |= {each for rule in chapter.rules for each in rule.keys}
    gone = [Paragraph(f"{capital(change.phrase)}.", True) for change in changes if change.key not in told]
    return found + _chapter("Also changed", gone)


def _paragraph(rule: Rule, changes: Sequence[RuleChange], known: set[str], key: Sequence[KeyLine]) -> Paragraph:
    own = [change for change in changes if change.key in rule.keys]
    before = "; ".join(_before(change) for change in own if change.was is not None and not rule.is_drawn)
    art = next((line.art for line in key if rule.text.startswith(line.text)), "")
    return Paragraph(rule.text + f" (Before: {before}.)" * bool(before), bool(own) or rule.text not in known, art)


def _before(change: RuleChange) -> str:
    return f"no {change.subject}" if change.was == "none" else f"{change.subject} {change.was}"


def _chapter(title: str, body: Sequence[Paragraph]) -> list[Paragraph]:
    cut = [part for paragraph in body for part in _parts(paragraph)]
    return [part._replace(heading="" if place else title) for place, part in enumerate(cut)]


def _parts(paragraph: Paragraph) -> Iterator[Paragraph]:
    lines = wrapped(paragraph.text, _COLUMN - _ICON, _POINTS)
    if len(lines) <= _MOST_LINES:
        yield paragraph
    else:
        yield from (paragraph._replace(text=" ".join(lines[batch])) for batch in batches(lines, _MOST_LINES))
