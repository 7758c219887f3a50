"""Games to play: practice against the computer, and the daily puzzles."""
