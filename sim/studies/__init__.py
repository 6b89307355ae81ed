"""The questions that lbf answers. Each has a module with `plan`, which picks the games, and `report`."""
