"""The parts of `scripts/rank_words.py`."""
