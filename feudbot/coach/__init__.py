"""Training on my own mistakes: cards, their schedule, and my progress."""
