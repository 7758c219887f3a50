"""Whom I am playing against: what their plays show, and what follows for my chances."""
