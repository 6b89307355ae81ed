"""The keys that a config may hold, and how typed keys find them."""
