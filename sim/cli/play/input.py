"""What a person can type in `lbf play`, and what they meant by it."""

import re
import sys
import unicodedata
from itertools import count

from sim.config.spelling import nearest
from sim.engine.game import Game

_HELP = """\
Type a move, or its number in the list. Capitals and spaces do not matter.
  a1-a2    step from a1 to a2; a1a2 and a1 a2 do the same
  c3       place a fish on c3, pick the fish there, or move there
  d4 left  spin the tile whose bottom left space is d4; right is clockwise
  spin c3  use the spin token in your hand on your fish on c3
  split c3 take the action that is called split with your fish on c3
  pass     end a turn in which you can act but not step
  yes, no  grow or do not, where growing is optional
  swap     or keep: your answer under the pie rule
  hint     ask the bot {adviser} what it would play
  undo     go back to the previous decision of a person; luck comes as before
  board    show the board, its legend and the moves again
  rules    show all the rules of this variant
  save     keep the game in a file, to go on later; save NAME chooses the file
  quit     leave the game
In the list, x marks a capture."""

_COMMANDS = ("hint", "undo", "board", "rules", "save", "help", "quit")
# No single letter is short for quit or undo: on a wide board it may be a slip for q1 or u1.
_OTHER_WORDS = {"?": "help", "exit": "quit", "back": "undo", "moves": "board"}
_MOST_SUGGESTED = 12


def help_text(adviser: str) -> str:
    return _HELP.format(adviser=adviser)


def read_line() -> str | None:
    """A line of standard input, safe to print again; None at its end."""
    stream = getattr(sys.stdin, "buffer", None)
    # Decoded here, so that bytes in another encoding are a typo and not the end of the game.
    line = stream.readline().decode(sys.stdin.encoding, "replace") if stream else sys.stdin.readline()
    return "".join(char if char.isprintable() else " " for char in line).strip() if line else None


def command_in(line: str) -> str | None:
    word = "save" if line.casefold().startswith("save ") else line.casefold()
    return word if word in _COMMANDS else _OTHER_WORDS.get(word)


def move_in(line: str, game: Game) -> str | None:
    """The legal action that the line names."""
    actions = ordered(game)
    if line in actions:
        return line
    typed = _bare(line)
    if typed.isdecimal():
        return dict(zip(map(str, count(1)), actions, strict=False)).get(line.rstrip(".)"))  # `1 2` and `-1` name none
    # Tokens may have names that differ only in punctuation, or that look like a step. Then nothing is guessed.
    for spelling in (typed, re.sub(r"(?<=\d)(to|x)(?=[a-z]\d)", "", typed)):
        if named := [action for action in actions if spelling in _spellings(action)]:
            return named[0] if len(named) == 1 else None
    return None


def _spellings(action: str) -> set[str]:
    verb, _, rest = action.partition(":")
    spellings = {_bare(action), _bare(rest or action)}
    if verb == "spin":
        spellings.add(_bare(rest).replace("left", "l").replace("right", "r"))
    elif verb == "grow":
        spellings.add(rest[0])
    return spellings


def why_not(line: str, game: Game) -> str:
    """A reply to a line that is neither a command nor a legal move."""
    actions, shown = ordered(game), line if len(line) <= 40 else f"{line[:37]}..."
    if command := nearest(line, _COMMANDS):
        return f"'{shown}' is not a command. Did you mean {command}?"
    space = re.search(r"[a-z]\d+", line.casefold())
    related = [action for action in actions if space and action.removeprefix("spin:").startswith(_starts(space[0]))]
    if related:
        more = " ..." if len(related) > _MOST_SUGGESTED else ""
        return f"'{shown}' is not a legal move. From there you can play: {' '.join(related[:_MOST_SUGGESTED])}{more}"
    return f"'{shown}' is not a legal move. Type one from the list, its number (1 to {len(actions)}), or help."


def ordered(game: Game) -> list[str]:
    """The legal actions as they are numbered: a2 before a10, both before b1, and steps before tokens."""
    return sorted(
        game.legal_actions(),
        key=lambda action: (":" in action or action == "pass", re.sub(r"\d+", lambda row: row[0].zfill(2), action)),
    )


def menu(game: Game, width: int) -> str:
    """The numbered actions, in columns."""
    actions, fish = ordered(game), game.fish
    digits = len(str(len(actions)))
    entries = [
        f"{number:>{digits}}) {action}{' x' if ':' not in action and action.partition('-')[2] in fish else ''}"
        for number, action in enumerate(actions, 1)
    ]
    column = max(map(len, entries)) + 2
    across = max(1, width // column)
    rows = (entries[start : start + across] for start in range(0, len(entries), across))
    return "\n".join("".join(entry.ljust(column) for entry in row).rstrip() for row in rows)


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _starts(space: str) -> tuple[str, str]:
    return f"{space}-", f"{space}:"
