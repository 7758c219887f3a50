"""Advice on a reading, and the analysis of a game."""
