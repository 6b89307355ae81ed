"""Longer passages of single answers, and what several answers share."""
