"""A game with people in it. Nothing here knows of a terminal or a browser."""
