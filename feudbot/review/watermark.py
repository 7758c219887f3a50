"""The mark in the pictures that feudbot draws, which tells them from the user's own."""

KEY, VALUE = "Software", "feudbot"
HEAD = 128  # bytes that hold it: it comes straight after the PNG header


def is_own_picture(data: bytes) -> bool:
    return f"tEXt{KEY}\0{VALUE}".encode() in data[:HEAD]
