"""The players: one search and one evaluation, set up differently for each built-in bot, and Python plugins."""
