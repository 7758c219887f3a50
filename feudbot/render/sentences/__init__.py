"""What is said about advice, analyses and games, decided once for every front."""
