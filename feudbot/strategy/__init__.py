"""Choosing a move, and comparing the ways of choosing."""
