"""Measuring the coach: its kinds of mistake, its cards, and its curve of progress."""
