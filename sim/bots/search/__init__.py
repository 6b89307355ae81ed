"""One search, and the evaluations that it can be given."""
