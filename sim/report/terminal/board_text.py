"""A game drawn for the terminal. Colour only repeats what the characters say."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from string import ascii_lowercase

from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from sim.config import SEATS, Board, Config
from sim.config.model import CURRENTS
from sim.config.possibilities import space_uses
from sim.engine.game import Fish, Game
from sim.report.grammar import counted
from sim.report.narration import NarratedAction
from sim.report.rulebook import mark_sentence

PAGE_WIDTH = 80
# Blue and orange stay apart under colour blindness.
SEAT_STYLES = {"first": "bold bright_white on dodger_blue3", "second": "bold grey0 on orange1"}

_SYMBOLS = {"sea": ".", "wreck": "##", "birth": "B", "plankton": "P", "surprise": "?"}
_ARROWS = {direction: symbol for symbol, direction in CURRENTS.items()}
_STYLES = {"sea": "dim", "wreck": "dim", "birth": "magenta", "plankton": "green", "surprise": "bold cyan"}
_CURRENT_STYLE, _INVENTED_STYLE = "bright_blue", "bold yellow"
_MARKED = ("*", "bold")
_USED_BY = {("first",): "1", ("second",): "2", SEATS: "x"}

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
    last_move: Sequence[NarratedAction] = ()  # the actions to list and to mark on the board
    legend: bool = True
    ascii_only: bool = False  # also on a console that could draw lines

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        board, room = self.game.config.board, min(options.max_width, PAGE_WIDTH)
        cell = next((cell for cell in _CELL_WIDTHS if _width(board, cell) <= room), _CELL_WIDTHS[-1])
        lines = _ASCII_LINES if self.ascii_only or options.ascii_only else _LINES
        grid = Text("\n", no_wrap=True, overflow="crop").join(
            _grid(board, _cells(self.game, self.last_move, cell, options.encoding), cell, lines)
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
            yield from _legend(self.game, cell, room, options.encoding)


def plain_board(game: Game, last_move: Sequence[NarratedAction] = (), legend: bool = True) -> str:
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


def _cells(game: Game, last_move: Sequence[NarratedAction], width: int, encoding: str) -> dict[str, Text]:
    fish, used, marked = game.fish, game.used_spaces, _spaces_in(last_move)
    grounds, currents = _grounds(game.config, width, encoding), game.currents
    cells, marks = {}, game.marks
    for space, kind in game.spaces.items():
        users = tuple(seat for seat in SEATS if space in used[seat])
        ground = Text(_ARROWS[currents[space]], _CURRENT_STYLE) if space in currents else grounds[kind]
        if users:
            ground = Text(ground.plain.lower() + _USED_BY[users], ground.style)
        body = Text.assemble(_badge(fish[space]) if space in fish else ground)
        if space in fish and kind != "sea" and width == _ROOMY:
            body = Text.assemble(body, _MARKED if space in marks else ("/", "dim"), ground[0:1])
        elif space in marks and width > len(body):
            body = Text.assemble(body, _MARKED)
        body.pad_right(max(0, 2 - len(body)))
        if space in marked and width >= max(_BRACKETED, len(body) + 2):
            body = Text.assemble(("[", "bold"), body, ("]", "bold"))
        elif space in marked:
            body.stylize("reverse")
        spare = width - len(body)
        cells[space] = Text.assemble(" " * (spare - spare // 2), body, " " * (spare // 2))
    return cells


def _grounds(config: Config, cell: int, encoding: str) -> dict[str, Text]:
    """Each kind's symbol, but for currents. Shorter than the cell, so that neighbours do not run together."""
    boxed = {kind: Text(symbol[: cell - 1], _STYLES[kind]) for kind, symbol in _SYMBOLS.items()}
    return boxed | {
        kind: Text(encodable(each.symbol, encoding), _INVENTED_STYLE) for kind, each in config.spaces.items()
    }


def _badge(fish: Fish) -> Text:
    return Text(f"{SEATS.index(fish.seat) + 1}{fish.size[0].upper()}", SEAT_STYLES[fish.seat])


def _spaces_in(last_move: Sequence[NarratedAction]) -> set[str | None]:
    events = [event for told in last_move for event in told.events]
    if any(event.kind == "spun" for event in events):
        return set()  # the spaces may have moved since
    return {space for event in events for space in (event.origin, event.space)}


def _score(game: Game, last_move: Sequence[NarratedAction], width: int, encoding: str) -> Iterator[Text]:
    def wrapped(fact: str, indent: str = "") -> Text:
        lines = textwrap.fill(
            fact, width, initial_indent=indent, subsequent_indent=f"{indent}  ", break_on_hyphens=False
        )
        return Text(encodable(lines.replace(_NO_BREAK, " "), encoding))

    yield Text(f"Turn {game.turn} of at most {game.config.win.turn_limit}" if game.turn else "Set-up", "bold")
    for number, seat in enumerate(SEATS, 1):
        goal = getattr(game.config.win.captures, seat)
        name = Text(f" {number} {seat} ", SEAT_STYLES[seat])
        yield Text.assemble(name, f" captures: {game.captures[seat]} of {goal}")
        yield from (wrapped(fact, "  ") for fact in _belongings(game, seat))
    yield wrapped(f"Pile: {_counts(game.pile) or 'empty'}")
    if game.swapped:
        yield wrapped("Sides swapped: first plays from the top")
    if last_move:
        yield wrapped(f"Last move: {' '.join(told.action for told in last_move)}")


def _belongings(game: Game, seat: str) -> Iterator[str]:
    yield f"supply: {_counts(game.supplies[seat])}"
    if hand := _counts(game.hands[seat]):
        yield f"hand: {hand}"
    if owed := game.steps_owed[seat]:
        yield f"next turn: {counted(owed, 'step')} fewer"
    fish, marks = game.fish, game.marks
    for name in game.config.marks:
        if bearers := [space for space, own in marks.items() if name in own and fish[space].seat == seat]:
            yield f"*{name}: {' '.join(bearers)}"
    if spent := game.used_rules[seat]:
        yield f"rules used up: {', '.join(spent)}"
    if used := game.used_spaces[seat]:
        spaces = game.spaces
        for kind in dict.fromkeys(spaces[space] for space in used):
            yield f"{kind} used: {' '.join(space for space in used if spaces[space] == kind)}"


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count}{_NO_BREAK}{name}" for name, count in counts.items())


def _legend(game: Game, cell: int, width: int, encoding: str) -> Iterator[Text]:
    config, grounds = game.config, _grounds(game.config, cell, encoding)
    sizes, present = config.sizes_in_use, set(game.spaces.values())
    first, second = (Text(" ").join(_badge(Fish(seat, size)) for size in sizes) for seat in SEATS)
    fish = [Text.assemble(first, f" first player's {', '.join(sizes)} fish"), Text.assemble(second, " second player's")]
    grounds["current"] = Text(" ".join(CURRENTS), _CURRENT_STYLE)
    kinds = [kind for kind in grounds if kind in _SYMBOLS or kind in present]
    spaces = [Text.assemble(grounds[kind], encodable(f" {kind}", encoding)) for kind in kinds]
    spaces += [Text("[ ] last move")] * (cell >= _BRACKETED)
    limited = {kind: uses for kind, uses in space_uses(config).items() if kind in kinds}
    extras = ["1M/P fish on plankton"] * (cell == _ROOMY)
    extras += ["1M* fish with a mark"] * (bool(config.marks) and cell > _CELL_WIDTHS[-1])
    for kind, uses in limited.items():
        letter = grounds[kind].plain.lower()
        by_whom = f"{letter}1 {letter}2 {letter}x {kind} used by first, second, both"
        extras.append(f"{letter}x {kind} used up" if uses == "once" else by_whom)
    extras += ["The left and right edges are joined."] * config.board.wrap
    for entries in (fish, spaces, [Text(encodable(extra, encoding)) for extra in extras]):
        yield from _packed(entries, width)
    for name in config.marks:
        yield Text(encodable(textwrap.fill(mark_sentence(config, name), width, subsequent_indent="  "), encoding))


def _packed(entries: list[Text], width: int) -> Iterator[Text]:
    """In lines that break only between entries."""
    line = Text()
    for entry in entries:
        if line and len(line) + len(entry) + 3 > width:
            yield line
            line = Text()
        line = Text.assemble(line, "   " if line else "", entry)
    if line:
        yield line
