"""The record of a game: which game a position belongs to, and the turns between two positions."""
