"""An analysis as an HTML page."""
