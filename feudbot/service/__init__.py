"""Each thing that the page can ask, as a plain function. Importing the package loads nothing."""
