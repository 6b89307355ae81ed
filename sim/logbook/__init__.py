"""A designer's own record of games, read from a CSV file or a workbook. Nothing here needs the engine or pandas."""

from sim.logbook.entries import Entry, Logbook, Place, Remark
from sim.logbook.raw_sheet import MOST_BYTES, MOST_GAMES
from sim.logbook.sheet import parse_logbook, read_logbook

__all__ = ["MOST_BYTES", "MOST_GAMES", "Entry", "Logbook", "Place", "Remark", "parse_logbook", "read_logbook"]
