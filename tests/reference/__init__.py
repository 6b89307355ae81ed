"""A second implementation of the rules: slow, plain, and sharing no code with the engine."""

from tests.reference.board import SEATS, SIZES
from tests.reference.game import Reference

__all__ = ["SEATS", "SIZES", "Reference"]
