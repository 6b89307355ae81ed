"""The questions that lbf answers. registry.py lists them; each has a folder with its request, play and findings."""
