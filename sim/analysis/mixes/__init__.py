"""Figures for every pile of tokens, from games with some of them."""
