"""The JSON answers. Scripts rely on their keys: add to them, but change none."""
