"""Boards and games as text."""
