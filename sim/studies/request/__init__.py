"""Requests. Nothing here loads Numba or pandas, so help and refusals come at once."""
