"""A designer's own record of games, read from a CSV file or a workbook. Nothing here needs the engine or pandas."""

from sim.playtest_sheets.entries import Entry, Logbook, Place, Remark
from sim.playtest_sheets.raw_sheet import MOST_BYTES, MOST_GAMES
from sim.playtest_sheets.sheet import parse_logbook, read_logbook

__all__ = ["MOST_BYTES", "MOST_GAMES", "Entry", "Logbook", "Place", "Remark", "parse_logbook", "read_logbook"]
