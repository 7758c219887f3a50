"""The recipes of the bundled word lists. `python -m scripts.build_words` runs them."""
