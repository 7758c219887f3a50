"""Putting a reading's doubts into words."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from feudbot.messages import Message
from feudbot.rules import (
    BLANK,
    EMPTY,
    RACK_SIZE,
    STANDARD_BONUSES,
    Position,
    Square,
    square_name,
    words_on,
)
from feudbot.rules.board import BONUSES
from feudbot.rules.position import rack_tile
from feudbot.rules.reading import Doubt, any_of, describe_bonus, describe_tile
from feudbot.vision import evidence
from feudbot.vision.box import Array
from feudbot.vision.evidence import Choices, Tiles
from feudbot.vision.glyphs import alphabet
from feudbot.vision.shades import Shades

_FEWEST_COLOURS = 65  # in a smaller palette, two bonuses can share a colour
_NEVER_SEEN = ("Æ", "Ø", "CH", "LL", "RR")  # in a real screenshot, so they may fit less well
_FADED = 0.45  # of the usual ink
_PLAINLY = 20.0  # the cost at which a letter or digit is plainly another


def smudged(seen: Tiles) -> Array:
    """Return which tiles look like no letter at all."""
    glyphs = seen.glyphs
    lettered = ~evidence.bare(seen)
    usual = float(np.median(glyphs.misfit[lettered])) if lettered.any() else 0.0
    unseen = np.isin(np.array(alphabet())[glyphs.letters.argmin(1)], _NEVER_SEEN)
    limit = np.where(unseen, 0.25, min(0.07 + 3 * usual, 0.2))
    faded = glyphs.ink < _FADED * (np.median(glyphs.ink[lettered]) if lettered.any() else 0)
    return np.asarray(lettered & ((glyphs.misfit > limit) | faded))


def about_tiles(
    seen: Tiles,
    choices: list[Choices],
    position: Position,
    dim: Collection[Square] = (),
    spoilt: Collection[Square] = (),
) -> Iterator[Doubt]:
    """Doubt the unclear tiles. Something lies over the `dim` ones, and on `spoilt` squares."""
    on_board, smudges = len(seen.squares), smudged(seen)
    for i, (row, column) in enumerate(seen.squares):
        # What spoils a square may reach the next, and make its tile look blank or pending.
        beside = any(abs(row - r) <= 1 and abs(column - c) <= 1 for r, c in (*spoilt, *dim))
        changed = i >= seen.played or evidence.best(choices[i]).islower()
        smudges[i] |= (row, column) in dim or (beside and changed)
    for i, (options, smudge) in enumerate(zip(choices, smudges, strict=True)):
        spelled = options if i < seen.played else dict.fromkeys(map(rack_tile, options))
        read, *others = spelled
        trouble = _trouble(seen, i, evidence.best(options), position, smudge)
        if not others and not trouble:
            continue
        if not others:
            letters = position.tiles.letters
            ranked = sorted(letters, key=lambda x: seen.glyphs.letters[i, alphabet().index(x)])
            others = [letter for letter in ranked[:3] if letter != read.upper()]
        if i < seen.played:
            kind, square, slot = "letter", seen.squares[i], None
            where = square_name(seen.squares[i])
        else:  # pending tiles go to the end of the rack
            if smudge and i < on_board:
                yield _maybe_unplayed(seen.squares[i])
            slot = i - on_board if i >= on_board else len(choices) - on_board + i - seen.played
            kind, square, where = "rack", None, Message("place_rack_tile", number=slot + 1)
        trouble = trouble or Message("may_be", others=any_of(map(describe_tile, others)))
        message = Message("tile_unsure", at=where, read=describe_tile(read), trouble=trouble)
        yield Doubt(kind, message, square, slot, read, tuple(others))


def _trouble(seen: Tiles, i: int, read: str, position: Position, smudge: bool) -> str | None:
    if smudge:
        return Message("tile_smudged")
    if read == BLANK:  # it has no points, unless something hides its letter
        return Message("tile_smudged") if seen.glyphs.points[i, 0] > _PLAINLY else None
    letters, points = seen.glyphs.letters[i], seen.glyphs.points[i]
    looks_like = alphabet()[letters.argmin()]
    if looks_like not in position.tiles and letters[alphabet().index(read.upper())] > _PLAINLY:
        return Message("tile_looks_foreign", letter=looks_like, language=position.tiles.name)
    # Under the wrong language most digits are wrong, and that is one doubt, not fifty.
    if points[position.tiles.value(read)] > _PLAINLY and _points_mostly_fit(seen, position):
        return Message("tile_points_differ", points=position.tiles.value(read))
    return None


def _points_mostly_fit(seen: Tiles, position: Position) -> bool:
    return bool((evidence.costs(seen, position.tiles).min(1) > 10).sum() <= 3)


def about_squares(strange: Sequence[Square], position: Position) -> Iterator[Doubt]:
    """Doubt squares of no known colour, and the odd ones out in a standard layout."""
    centre = position.rules.centre  # which has a look of its own, so that a spot there goes unseen
    if position.placed and position.board[centre[0]][centre[1]] == EMPTY:
        strange = [*strange, centre]
    odd = [
        (row, column)
        for row, column in np.ndindex(position.rules.size, position.rules.size)
        if position.bonuses[row][column] != STANDARD_BONUSES[row][column]
    ]
    for square in sorted({*strange, *(odd if len(odd) <= 4 else ())}):
        yield _about_square(square, position, Message("may_be_other"))


def _about_square(square: Square, position: Position, trouble: str) -> Doubt:
    read = position.bonuses[square[0]][square[1]]
    message = Message(
        "square_unsure", at=square_name(square), read=describe_bonus(read), trouble=trouble
    )
    others = tuple(bonus for bonus in BONUSES if bonus != read)
    return Doubt("square", message, square, None, read, others)


def about_colours(palette_size: int, are_bonuses_clear: bool) -> Iterator[Doubt]:
    """Doubt a picture whose colours may not tell the bonuses apart."""
    if 0 < palette_size < _FEWEST_COLOURS:
        yield Doubt("picture", Message("few_colours", count=palette_size))
    if not are_bonuses_clear:
        yield Doubt("picture", Message("bonuses_unsure"))


def about_shades(shades: Shades, position: Position, has_palette: bool) -> Iterator[Doubt]:
    yield from map(_maybe_unplayed, shades.maybe_pending)
    if shades.washed_out:
        yield Doubt("picture", Message("washed_out"))
    if shades.washed_out or shades.maybe_pending:
        yield Doubt("rack", Message("rack_may_lack_unplayed"))
    # A palette may have no colour to spare for the few yellow tiles.
    may_be_lost = has_palette and position.placed and _may_lack_yellow(shades, position)
    if shades.last_move_doubted or may_be_lost or not _in_one_word(shades.last_move, position):
        yield Doubt("last move", Message("last_move_unsure"))
    if position.bonuses != STANDARD_BONUSES:
        for square in shades.pending:
            yield _about_square(square, position, Message("hidden_by_unplayed"))


def _maybe_unplayed(square: Square) -> Doubt:
    return Doubt("square", Message("maybe_unplayed", at=square_name(square)), square)


def _may_lack_yellow(shades: Shades, position: Position) -> bool:
    """A yellow tile that gets no yellow comes out tinted, as if it lay on a bonus."""
    words = (run for _, run in words_on(position) if set(shades.last_move) <= set(run))
    return not shades.last_move or any(set(run) & set(shades.tinted) for run in words)


def _in_one_word(squares: Sequence[Square], position: Position) -> bool:
    return len(squares) < 2 or any(set(squares) <= set(run) for _, run in words_on(position))


def about_rack(position: Position, may_be_played_out: bool) -> Iterator[Doubt]:
    if not position.rack and (position.in_bag or not may_be_played_out):
        yield Doubt("rack", Message("rack_not_found"))
    elif len(position.rack) < RACK_SIZE and position.in_bag:
        yield Doubt("rack", Message("rack_incomplete", count=len(position.rack), size=RACK_SIZE))
