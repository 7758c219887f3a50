"""Fit dictionaries/opponents.json to simulated people."""
