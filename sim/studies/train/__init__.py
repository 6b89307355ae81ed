"""lbf train: teaching the club a game ahead of time."""
