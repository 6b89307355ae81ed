"""The rulebook as paragraphs of known height, with what differs from the box marked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sim.config import Config
from sim.report.grammar import capital, listed, with_article
from sim.report.html.boards import KeyLine, legend
from sim.report.kit.components import components
from sim.report.kit.paper import batches, wrapped
from sim.report.rulebook import Chapter, Rule, RuleChange, boxed_game, rule_changes, rulebook

_COLUMN, _ICON, _LINE, _GAP, _HEADING = 88, 10, 3.8, 1.2, 6.5  # millimetres, as in kit.css
_POINTS = 9
_MOST_LINES = 40  # a longer paragraph is cut into several, so that each fits a column
_PICTURE = 74
POINTERS = "Each row of a track has a pointer, which starts on 0. The count is the sum of the rows."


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


def paragraphs(config: Config, changes_only: bool, notes: Sequence[str]) -> list[Paragraph]:
    box = boxed_game()
    changes = rule_changes(config, box)
    known = {rule.text for chapter in _chapters(box) for rule in chapter.rules}
    key, found, told = legend(config), _chapter("", [Paragraph(note) for note in notes]), set()
    for chapter in _chapters(config):
        rules = [rule for rule in chapter.rules if not (rule.is_drawn and rule.text in known)]
        body = [_paragraph(rule, changes, known, key) for rule in rules]
        body = [paragraph for paragraph in body if paragraph.is_changed or not changes_only]
        if chapter.title == "Spaces" and body:
            body += [Paragraph(line.text, art=line.art) for line in key if line.art.startswith("mark-")]
        found += _chapter(chapter.title, body)
        if chapter.title == "The board" and body and not (config.board.shuffle and config.board.rotate):
            found.append(Paragraph("", is_board=True))
        told |= {each for rule in chapter.rules for each in rule.keys}
    gone = [Paragraph(f"{capital(change.phrase)}.", True) for change in changes if change.key not in told]
    return found + _chapter("Also changed", gone)


def _chapters(config: Config) -> list[Chapter]:
    return [*rulebook(config), Chapter("Keeping count", [Rule(text) for text in _counting(config)])]


def _counting(config: Config) -> Iterator[str]:
    """How to use the markers and tracks, which do at a table what the screen does by itself."""
    parts = components(config)
    marked = dict.fromkeys((kind, bool(seat)) for kind, seat in parts.markers)
    for kind, is_own in marked:
        when = f"{'grows' if kind == 'plankton' else 'arrives'} on {with_article(kind)} space"
        if is_own:
            yield f"When your fish {when}, put your own {kind} marker there. That space is used up for you."
        else:
            yield f"When a fish {when}, put {with_article(kind)} marker there. That space is used up for both players."
    if marked:
        yield "A marker stays on its space for the rest of the game, and is in no fish's way."
    if parts.badges:
        yield "When a fish gains a mark, put that mark's badge on it, face up, and move the badge with the fish."
    if brief := [name for name, mark in config.marks.items() if mark.lasts == "turn"]:
        yield (
            f"As your turn begins, turn the {listed(brief)} badges on your fish face down. They still count. "
            "When the turn has ended, take off those that are face down."
        )
    if parts.cards:
        yield "Lay out the cards of the house rules face up, and turn one face down when its rule is used up."
    if renewed := [name for name, rule in config.house_rules.items() if rule.uses == "once_per_turn"]:
        yield f"As your turn begins, turn your card for {listed(renewed)} face up again."
    if parts.has_die:
        yield "You need a die. Without one, draw one of the six numbers blind, and put it back."
    yield POINTERS
    yield from (track.rule for track in parts.tracks)
    if config.turn.pie:
        sides = [track.name for track in parts.tracks if track.goes_with_side]
        cards = "your cards, " * any(seat for _, seat in parts.cards)
        yield (
            f"In a swap, also exchange {cards}{'your markers, on the board too, and ' * bool(marked)}your tracks of "
            f"{listed(sides)}, whatever is printed on them."
        )


def _paragraph(rule: Rule, changes: Sequence[RuleChange], known: set[str], key: Sequence[KeyLine]) -> Paragraph:
    own = [change for change in changes if change.key in rule.keys]
    before = "; ".join(_before(change) for change in own if change.was is not None and not rule.is_drawn)
    art = next((line.art for line in key if rule.text.startswith(line.text)), "")
    return Paragraph(rule.text + f" (In the box: {before}.)" * bool(before), bool(own) or rule.text not in known, art)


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
