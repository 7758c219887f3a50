"""The Wordfeud games that a player has going: filing their positions, and what follows from it."""
