"""The steps from a picture to a reading."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from feudbot.messages import Message
from feudbot.rules import (
    BLANK,
    EMPTY,
    RACK_SIZE,
    STANDARD_BONUSES,
    Position,
    Rules,
    Square,
    TileSet,
    square_name,
)
from feudbot.rules.position import rack_tile
from feudbot.rules.reading import Doubt, Reading
from feudbot.vision import doubts, evidence, language
from feudbot.vision.box import Array, Box
from feudbot.vision.checksum import checked
from feudbot.vision.evidence import Tiles
from feudbot.vision.glyphs import Glyphs, match
from feudbot.vision.imaging import palette_size
from feudbot.vision.locate import SIZE, find_board
from feudbot.vision.rack import Rack
from feudbot.vision.refusals import refuse_if_spoilt
from feudbot.vision.screen import Screen, read_screen
from feudbot.vision.shades import Shades, shades, without_bubble
from feudbot.vision.slots import is_slot_covered
from feudbot.vision.squares import Survey, survey
from feudbot.vision.upright import View, upright

_MOST_ODD_SQUARES = 4  # more than this is no longer a smudge
_SHORTEST_SCREEN, _LOWEST_RACK = 0.29, 0.42  # where they end, in boards below the board


def read_picture(original: Array, given: TileSet | None, prefer: str | None) -> Reading:
    found = find_board(original)
    view = upright(original, found)
    picture, board, rack = view.picture, view.board, view.rack
    squares, shade, has_bubble = _survey(view)
    seen = _tiles(squares, shade, board, rack)
    smudged = list(compress(seen.squares, doubts.smudged(seen)))
    blur = seen.glyphs.blur.max(initial=0)
    refuse_if_spoilt(view.framed, squares, smudged, blur, board.width / SIZE)
    game = language.given(seen, given) if given else language.detected(seen, prefer)
    choices = evidence.settle(seen, game.tiles)
    read = [evidence.best(options) for options in choices]
    # With the bag empty, a short rack does not show that a dark tile is one of mine.
    is_uncounted = len(read) + RACK_SIZE >= game.tiles.bag().total()
    if evidence.pending_may_be_played(
        seen, read, game.tiles.language, only_by_shade=is_uncounted and not has_bubble
    ):
        shade = shade._replace(maybe_pending=sorted({*shade.maybe_pending, *shade.pending}))
    played = dict(zip(seen.squares[: seen.played], read, strict=False))
    held = read[len(seen.squares) :] + read[seen.played : len(seen.squares)]
    laid = zip(seen.squares[seen.played :], read[seen.played :], strict=False)
    screen = read_screen(picture, board, rack.boxes if rack else [], bool(shade.pending))
    position = Position(
        Rules(game.tiles, _layout(squares.bonuses, shade.pending)),
        tuple(map(tuple, _rows(played))),
        tuple(map(rack_tile, held)),
        screen.scores,
        tuple(shade.last_move),
    )
    colours = palette_size(picture)
    found_doubts = (
        *doubts.about_colours(colours, squares.are_bonuses_clear),
        *game.doubts,
        *doubts.about_tiles(seen, choices, position, shade.dim, [*squares.strange, *smudged]),
        *doubts.about_squares(squares.strange, position),
        *doubts.about_shades(shade, position, colours > 0),
        *doubts.about_rack(position, _may_be_played_out(picture, board, screen)),
        *_about_last_tiles(view, position, screen),
    )
    left, top, right, bottom = map(round, found.within(original))
    notes = game.notes + _pending_note(list(shade.pending))
    box = (left, top, right, bottom)
    reading = Reading(
        position,
        tuple(dict.fromkeys(found_doubts)),
        notes,
        game.guessed,
        box,
        tuple(shade.pending),
        screen.tiles_left,
        screen.my_turn,
        quarter_turns=view.turns,
        pending=tuple(sorted((*square, tile) for square, tile in laid)),
        portrait=screen.portrait,
    )
    reading = checked(reading)
    return replace(reading, unmarked=_is_unmarked(reading, squares))


def _is_unmarked(reading: Reading, squares: Survey) -> bool:
    """Whether no tile is highlighted, in a picture where a highlighted one would have shown."""
    position = reading.position
    if not position.placed or position.last_move or reading.unplayed:
        return False
    # A doubt of the colours or of any square leaves room for a highlight that was not seen.
    if any(doubt.kind not in ("rack", "language") for doubt in reading.doubts):
        return False
    return squares.is_dark  # no real screenshot has shown how the light theme marks a move


def _may_be_played_out(picture: Array, board: Box, screen: Screen) -> bool:
    """Whether a rack would have shown, were there any tiles in it."""
    below = (len(picture) - board.bottom) / board.height
    least = _SHORTEST_SCREEN if screen.tiles_left == 0 else _LOWEST_RACK
    return below >= least and screen.my_turn is None and not screen.tiles_left


def _about_last_tiles(view: View, position: Position, screen: Screen) -> Iterator[Doubt]:
    """Doubt a rack that may have a tile more or less, once the bag is too empty to tell."""
    if position.in_bag or not view.rack or len(position.rack) == RACK_SIZE:
        return
    # A blank is only a light square, and while it is someone's turn the rack is not empty.
    if set(position.rack) == {BLANK} and screen.my_turn is None:
        yield Doubt("rack", Message("blank_may_be_button"))
    elif is_slot_covered(view.picture, view.board, view.rack.boxes):
        yield Doubt("rack", Message("rack_partly_covered"))


def _survey(view: View) -> tuple[Survey, Shades, bool]:
    """The squares, the tiles' shades, and whether a pending move shows its score."""
    squares, rack = view.squares, view.rack
    colour = rack.colour if rack else None
    room = RACK_SIZE - (len(rack.boxes) if rack else 0)  # how many tiles can be pending
    if not room and len(squares.tiles) == 1:
        squares = survey(view.framed, emblem=True)
    shade = shades(squares, colour, room)
    grey = [*shade.pending, *shade.maybe_pending]
    painted = without_bubble(view.framed, squares, grey) if grey else None
    if painted is not None:
        squares = survey(painted)
        shade = shades(squares, colour, room)
    return squares, shade, painted is not None


def _tiles(squares: Survey, shade: Shades, board: Box, rack: Rack | None) -> Tiles:
    order = sorted(range(len(squares.tiles)), key=lambda i: squares.tiles[i] in shade.pending)
    groups = [match(squares.faces[order], board.width / SIZE)]
    if rack:
        groups.append(match(rack.faces, rack.boxes[0].width))
    glyphs = Glyphs(*map(np.concatenate, zip(*groups, strict=True)))
    return Tiles(glyphs, [squares.tiles[i] for i in order], len(order) - len(shade.pending))


def _rows(marks: Mapping[Square, str]) -> list[list[str]]:
    return [[marks.get((row, column), EMPTY) for column in range(SIZE)] for row in range(SIZE)]


def _layout(visible: Mapping[Square, str], pending: Mapping[Square, str]) -> tuple[str, ...]:
    """Under the tiles lies the standard layout, if that is what shows around them."""
    standard = {(r, c): STANDARD_BONUSES[r][c] for r, c in np.ndindex(SIZE, SIZE)}
    differing = sum(bonus != standard[square] for square, bonus in visible.items())
    hidden = standard if differing <= _MOST_ODD_SQUARES else pending
    return tuple(map("".join, _rows({**hidden, **visible})))


def _pending_note(pending: Sequence[Square]) -> tuple[str, ...]:
    if not pending:
        return ()
    return (Message("unplayed_in_rack", squares=[*map(square_name, pending)]),)
