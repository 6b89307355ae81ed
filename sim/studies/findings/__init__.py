"""From a run folder to findings."""
