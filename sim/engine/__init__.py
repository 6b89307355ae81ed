"""The rules, compiled with Numba. Importing this package alone does not load Numba."""

# Raise this whenever a stored game would be played differently: rules, random streams or bots.
ENGINE_VERSION = 1
