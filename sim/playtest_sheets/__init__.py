"""A designer's own record of games, read from a CSV file or a workbook. Nothing here needs the engine or pandas."""

from sim.playtest_sheets.entries import Entry, LeftOut, Place, Remark, Sheet
from sim.playtest_sheets.reading import parse_sheet, read_sheet

__all__ = ["Entry", "LeftOut", "Place", "Remark", "Sheet", "parse_sheet", "read_sheet"]
