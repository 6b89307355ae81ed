"""Playing many games: in chunks, on many cores, into a run folder."""
