"""Editing a config's YAML in place, so that what the designer typed stays as it was typed."""
