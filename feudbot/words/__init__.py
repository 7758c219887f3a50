"""Word lists: the bundled ones, the official ones, and the player's own words."""

from feudbot.words.lexicon import Lexicon

__all__ = ["Lexicon"]
