"""The practice game in the terminal."""
