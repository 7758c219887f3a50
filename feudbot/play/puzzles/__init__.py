"""The daily puzzles, Three Plays and Free Grid."""
