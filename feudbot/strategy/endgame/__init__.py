"""The end of the game: the last draws, the last passes, and the search once the bag is empty."""
