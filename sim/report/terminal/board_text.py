"""A game drawn for the terminal. Colour only repeats what the characters say."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from string import ascii_lowercase

from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from sim.config import SEATS, Board
from sim.config.model import SIZES
from sim.engine.game import Fish, Game

PAGE_WIDTH = 80
# Blue and orange stay apart under colour blindness.
SEAT_STYLES = {"first": "bold bright_white on dodger_blue3", "second": "bold grey0 on orange1"}

_SYMBOLS = {"sea": ".", "wreck": "##", "birth": "B", "plankton": "P", "surprise": "?"}
_STYLES = {"sea": "dim", "wreck": "dim", "birth": "magenta", "plankton": "green", "surprise": "bold cyan"}
_USED_PLANKTON = {("first",): "p1", ("second",): "p2", SEATS: "px"}

# The characters for one space: with room for what lies under a fish, with room for brackets, and with less.
_ROOMY, _BRACKETED = 6, 4
_CELL_WIDTHS = (_ROOMY, _BRACKETED, 3, 2)
_LABEL_WIDTH = 3
_SCORE_WIDTH = 36
_NO_BREAK = "\N{NO-BREAK SPACE}"
_LINES = ("─", "│", "┌┬┐", "├┼┤", "└┴┘")
_ASCII_LINES = ("-", "|", "+++", "+++", "+++")


@dataclass(frozen=True)
class BoardView:
    """A Rich renderable: the board, the score beside or below it, and the legend."""

    game: Game
    last_move: Sequence[str] = ()  # the actions to list and to mark on the board
    legend: bool = True
    ascii_only: bool = False  # also on a console that could draw lines

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        board, room = self.game.config.board, min(options.max_width, PAGE_WIDTH)
        cell = next((cell for cell in _CELL_WIDTHS if _width(board, cell) <= room), _CELL_WIDTHS[-1])
        lines = _ASCII_LINES if self.ascii_only or options.ascii_only else _LINES
        grid = Text("\n", no_wrap=True, overflow="crop").join(
            _grid(board, _cells(self.game, self.last_move, cell), cell, lines)
        )
        rest = room - _width(board, cell) - 2
        score_lines = _score(self.game, self.last_move, rest if rest >= _SCORE_WIDTH else room, options.encoding)
        score = Text("\n", overflow="fold").join(score_lines)
        if rest >= _SCORE_WIDTH:
            beside = Table.grid()
            beside.add_column(width=_width(board, cell) + 2)
            beside.add_column(width=rest)
            beside.add_row(grid, score)
            yield beside
        else:
            yield from (grid, score)
        if self.legend:
            yield from _legend(self.game, cell)


def plain_board(game: Game, last_move: Sequence[str] = (), legend: bool = True) -> str:
    """The same without colour or line characters, for files and pipes."""
    page = StringIO()
    console = Console(file=page, width=PAGE_WIDTH, color_system=None, legacy_windows=False, force_jupyter=False)
    console.print(BoardView(game, last_move, legend, ascii_only=True))
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def encodable(text: str, encoding: str) -> str:
    """With `?` for each character that the console cannot show."""
    return text.encode(encoding, "replace").decode(encoding)


def _block(board: Board) -> tuple[int, int]:
    """The columns and rows between borders. One-space tiles need none between them."""
    return (board.tile_size, board.tile_size) if board.tile_size > 1 else (board.width, board.height)


def _width(board: Board, cell: int) -> int:
    return _LABEL_WIDTH + board.width * cell + board.width // _block(board)[0] + 1


def _grid(board: Board, cells: dict[str, Text], cell: int, lines: tuple[str, ...]) -> Iterator[Text]:
    across, down, top, middle, bottom = lines
    columns, rows = _block(board)
    groups = [ascii_lowercase[start : start + columns] for start in range(0, board.width, columns)]
    margin, bar = " " * _LABEL_WIDTH, Text(down, "dim")

    def border(corners: str) -> Text:
        return Text(margin + corners[0] + corners[1].join(across * cell * columns for _ in groups) + corners[2], "dim")

    def line(label: str, parts: list[Text]) -> Text:
        return Text.assemble(f"{label:>2} ", bar, Text().join(Text.assemble(part, bar) for part in parts))

    letters = Text(f"{margin} " + " ".join("".join(f"{letter:<2}".center(cell) for letter in each) for each in groups))
    yield from (letters, border(top))
    for row in range(board.height, 0, -1):
        yield line(str(row), [Text().join(cells[f"{letter}{row}"] for letter in group) for group in groups])
        if row == 1:
            yield from (border(bottom), letters)
        elif (row - 1) % rows == 0:
            yield border(middle)
        elif cell == _ROOMY and board.height <= 6:
            yield line("", [Text(" " * cell * columns) for _ in groups])


def _cells(game: Game, last_move: Sequence[str], width: int) -> dict[str, Text]:
    fish, used, marked = game.fish, game.used_plankton, _spaces_in(last_move)
    cells = {}
    for space, kind in game.spaces.items():
        users = tuple(seat for seat in SEATS if space in used[seat])
        ground = Text(_USED_PLANKTON.get(users, _symbol(kind, width)), _STYLES[kind])
        body = Text.assemble(_badge(fish[space]) if space in fish else ground)
        if space in fish and kind != "sea" and width == _ROOMY:
            body = Text.assemble(body, ("/", "dim"), ground[0:1])
        body.pad_right(max(0, 2 - len(body)))
        if space in marked and width >= _BRACKETED:
            body = Text.assemble(("[", "bold"), body, ("]", "bold"))
        elif space in marked:
            body.stylize("reverse")
        spare = width - len(body)
        cells[space] = Text.assemble(" " * (spare - spare // 2), body, " " * (spare // 2))
    return cells


def _symbol(kind: str, cell: int) -> str:
    """Shorter than the cell, so that neighbours do not run together."""
    return _SYMBOLS[kind][: cell - 1]


def _badge(fish: Fish) -> Text:
    return Text(f"{SEATS.index(fish.seat) + 1}{fish.size[0].upper()}", SEAT_STYLES[fish.seat])


def _spaces_in(actions: Sequence[str]) -> set[str]:
    if any(action.startswith("spin:") for action in actions):
        return set()  # the spaces may have moved since
    return {space for action in actions if not action.startswith("draw:") for space in action.split(":")[-1].split("-")}


def _score(game: Game, last_move: Sequence[str], width: int, encoding: str) -> Iterator[Text]:
    yield Text(f"Turn {game.turn} of at most {game.config.win.turn_limit}" if game.turn else "Set-up", "bold")
    for number, seat in enumerate(SEATS, 1):
        goal = getattr(game.config.win.captures, seat)
        name = Text(f" {number} {seat} ", SEAT_STYLES[seat])
        yield Text.assemble(name, f" captures: {game.captures[seat]} of {goal}")
        yield Text("  supply: " + ", ".join(f"{count} {size}" for size, count in game.supplies[seat].items()))
        if eaten := game.used_plankton[seat]:
            yield Text(f"  plankton used: {' '.join(eaten)}")
    pile = ", ".join(f"{count}{_NO_BREAK}{token}" for token, count in game.pile.items())
    for fact in (f"Pile: {pile or 'empty'}", *[f"Last move: {' '.join(last_move)}"] * bool(last_move)):
        wrapped = textwrap.fill(fact, width, subsequent_indent="  ", break_on_hyphens=False)
        yield Text(encodable(wrapped.replace(_NO_BREAK, " "), encoding))


def _legend(game: Game, cell: int) -> Iterator[Text]:
    first, second = (Text(" ").join(_badge(Fish(seat, size)) for size in SIZES) for seat in SEATS)
    yield Text.assemble(first, " first player's small, medium, big fish   ", second, " second player's")
    entries = [Text.assemble((_symbol(kind, cell), style), f" {kind}") for kind, style in _STYLES.items()]
    yield Text("   ").join(entries + [Text("[ ] last move")] * (cell >= _BRACKETED))
    extras = ["1M/P fish on plankton"] * (cell == _ROOMY)
    if game.config.rules.plankton == "once_per_player":
        extras.append("p1 p2 px plankton used by first, second, both")
    if extras:
        yield Text("   ".join(extras))
