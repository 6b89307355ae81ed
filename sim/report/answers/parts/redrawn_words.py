"""New tile faces against the old ones, in words and as text."""

from sim.config import Config, Face
from sim.report.grammar import counted, listed
from sim.studies.design.redrawing import changed_spaces

_GAP = " " * 4


def edits_phrase(config: Config, present: Config) -> str:
    """`4 spaces changed on the red and blue tiles`"""
    edits = _edits(config, present)
    return (
        f"{counted(sum(map(len, edits.values())), 'space')} changed on the {listed(edits)} tile{'s' * (len(edits) > 1)}"
    )


def faces_text(config: Config, present: Config) -> str:
    """Each changed tile as it is and as designed, side by side, with the changed spaces in brackets."""
    lines, symbols = [], set()
    for tile, spaces in _edits(config, present).items():
        faces = [each.board.tiles[tile] for each in (present, config)]
        old, new = (_rows(face, spaces) for face in faces)
        width = max(len(old[0]), len(title := f" {tile}, now"))
        lines += [
            f"{left:<{width}}{_GAP}{right}".rstrip()
            for left, right in [(title, " designed"), *zip(old, new, strict=True)]
        ]
        lines.append("")
        symbols |= set("".join(row for face in faces for row in face))
    key = (f"{symbol} {kind}" for symbol, kind in config.space_kinds.items() if symbol in symbols)
    return "\n".join([*lines, " " + "   ".join([*key, "[ ] changed"])])


def _edits(config: Config, present: Config) -> dict[str, list[tuple[int, int]]]:
    tiles = dict.fromkeys(placed.tile for placed in present.board.pool)
    found = {tile: changed_spaces(present.board.tiles[tile], config.board.tiles[tile]) for tile in tiles}
    return {tile: spaces for tile, spaces in found.items() if spaces}


def _rows(face: Face, marked: list[tuple[int, int]]) -> list[str]:
    return [
        "".join(f"[{symbol}]" if (row, column) in marked else f" {symbol} " for column, symbol in enumerate(line))
        for row, line in enumerate(face)
    ]
