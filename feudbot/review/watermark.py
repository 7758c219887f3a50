"""The mark in the pictures and pages that feudbot makes, which tells them from the user's own."""

KEY, VALUE = "Software", "feudbot"
HEAD = 128  # bytes that hold it: it comes straight after the PNG header
PAGE_HEAD = (
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
    '<meta name="generator" content="feudbot">\n'
)


def is_own_picture(data: bytes) -> bool:
    return f"tEXt{KEY}\0{VALUE}".encode() in data[:HEAD]
