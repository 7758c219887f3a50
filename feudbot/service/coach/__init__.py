"""The coach: today's cards, their answers, and my progress."""
