"""The command `lbf`. Commands import what they need when they run, so that help and checks start at once."""

from sim.cli.app import main

__all__ = ["main"]
