"""Failures that are not the input's fault."""


class RunError(RuntimeError):
    """The run cannot go on. The message says why and what to do, so it needs no traceback."""
