"""From a plan to games in a run folder."""
