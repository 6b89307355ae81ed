"""From bytes, to a tree of texts with line numbers, to values."""
