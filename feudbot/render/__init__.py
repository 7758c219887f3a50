"""Boards and advice for the terminal, as pictures and as JSON.

Import from the modules: `terminal` loads rich and `picture` loads Pillow, the others neither.
"""
