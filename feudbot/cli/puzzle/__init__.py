"""The daily puzzles in the terminal."""
