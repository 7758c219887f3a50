"""The local web page and its API: parse, call, show. Importing the package loads nothing."""
