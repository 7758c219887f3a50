"""From a move as people type it, such as `H8 across WORD`, to the tiles that it lays."""

import re
import unicodedata
from collections import Counter

from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.rules import (
    BLANK,
    EMPTY,
    Placement,
    Position,
    Square,
    bracket_pairs,
    parse_square,
    square_name,
)
from feudbot.rules.board import LETTER_BONUS, WORD_BONUS
from feudbot.rules.parsing import parse_rack
from feudbot.words.spelling import spelling_of

_STEPS = {
    **dict.fromkeys(("across", "a", "vandret", "v"), (0, 1)),
    **dict.fromkeys(("down", "d", "lodret", "l"), (1, 0)),
}
_SQUARE, _WAY, _WORD = r"(?P<square>[a-z]\d+)", f"(?P<way>{'|'.join(_STEPS)})", r"(?P<word>\S+)"
_FORMS = (
    f"{_SQUARE} {_WAY} {_WORD}",
    f"{_WORD} (?:at )?{_SQUARE} {_WAY}",
    f"{_SQUARE} {_WORD} {_WAY}",
)
_BLANK_MARKS = "_?*"


def parse_play(text: str, position: Position) -> tuple[Placement, ...]:
    """Return the new tiles of a typed word, for `judge`. The square is its first letter's.

    A blank stands in for a letter that the rack lacks. `HUSe` or `hus_e` asks for one.
    Under rules with stacking, a letter that differs is laid on top of the board's.
    """
    start, step, word = split_play(text, position.rules.size)
    letters = _letters(word, position)
    squares = [(start[0] + at * step[0], start[1] + at * step[1]) for at in range(len(letters))]
    if max(squares[-1]) >= position.rules.size:
        raise IllegalMoveError(Message("word_off_board"))
    new = {}
    for square, letter in zip(squares, letters, strict=True):
        there = position.board[square[0]][square[1]].upper()
        if there not in (EMPTY, letter.upper()) and not position.rules.stacking:
            raise IllegalMoveError(
                Message(
                    "square_has_other_letter",
                    at=square_name(square),
                    there=there,
                    letter=letter.upper(),
                )
            )
        if there != letter.upper():
            new[square] = letter
    if not new:
        raise IllegalMoveError(Message("word_already_laid", word="".join(letters).upper()))
    return _with_blanks(new, position, step)


def split_play(text: str, size: int) -> tuple[Square, Square, str]:
    """Return the first square, the step to the next one, and the word as it was typed."""
    if found := _matched(text):
        return parse_square(found["square"], size), _STEPS[found["way"].casefold()], found["word"]
    centre = square_name((size // 2, size // 2))
    raise IllegalMoveError(Message("play_malformed", at=centre))


def parse_swap(text: str, position: Position) -> tuple[str, ...]:
    """Parse the tiles to swap. CH is the Spanish tile if the rack holds it, and `C H` is two."""
    held = [pair for pair in position.tiles.pairs if pair in position.rack]
    return parse_rack(bracket_pairs(text, held), position.tiles)


def is_play(text: str) -> bool:
    """Return whether the text has the form of a play. `PASS H8 across` has, and is no command."""
    return _matched(text) is not None


def _matched(text: str) -> re.Match[str] | None:
    line = " ".join(unicodedata.normalize("NFC", text).split())
    return next(filter(None, (re.fullmatch(form, line, re.IGNORECASE) for form in _FORMS)), None)


def _letters(word: str, position: Position) -> list[str]:
    """The word's tiles, in lower case where a blank is asked for."""
    fold, tiles = spelling_of(position.language).fold, position.tiles
    pattern = f"([{_BLANK_MARKS}]?)({tiles.tile_pattern})"
    typed = re.findall(pattern, re.sub(r"[\[\]!]", "", word), re.I)
    if not typed:
        raise IllegalMoveError(Message("play_lacks_word"))
    # Small letters are blanks only in a word of capitals, and only if there are blanks for them.
    small = sum(letter.islower() for _, letter in typed)
    by_case = small <= position.rack.count(BLANK) and small < len(typed)
    letters = []
    for mark, letter in typed:
        if letter in _BLANK_MARKS:
            raise IllegalMoveError(Message("blank_lacks_letter"))
        if (folded := tiles.split(fold(letter))) is None:
            raise IllegalMoveError(Message("not_a_letter", text=f"{letter!r}", language=tiles.name))
        is_blank = mark or (by_case and letter.islower())
        letters += [tile.lower() if is_blank else tile for tile in folded]
    return letters


def _with_blanks(new: dict[Square, str], position: Position, step: Square) -> tuple[Placement, ...]:
    """Real tiles go where they count the most, and blanks take the letters that are left."""
    rack, laid = Counter(position.rack), dict(new)
    spare = rack[BLANK] - sum(letter.islower() for letter in new.values())
    for square in sorted(new, key=lambda square: -_weight(square, new, position, step)):
        if rack[new[square]]:
            rack[new[square]] -= 1
        elif new[square].isupper() and spare > 0:
            laid[square], spare = new[square].lower(), spare - 1
    return tuple((row, column, tile) for (row, column), tile in laid.items())


def _weight(square: Square, new: dict[Square, str], position: Position, step: Square) -> int:
    """How many times a tile's points count on this square."""

    def has_tile(row: int, column: int) -> bool:
        span = range(position.rules.size)
        return row in span and column in span and position.board[row][column] != EMPTY

    def bonus(row: int, column: int) -> str:
        return EMPTY if has_tile(row, column) else position.bonuses[row][column]

    (row, column), times = square, 1
    for other in new:
        times *= WORD_BONUS.get(bonus(*other), 1)
    if any(has_tile(row + side * step[1], column + side * step[0]) for side in (-1, 1)):
        times += WORD_BONUS.get(bonus(*square), 1)
    return times * LETTER_BONUS.get(bonus(*square), 1)
