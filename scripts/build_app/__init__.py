"""The phone app, as static files."""
