"""Judging and scoring one play, the slow and obvious way."""

from collections.abc import Container, Iterable, Mapping

from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.rules.board import EMPTY, LETTER_BONUS, WORD_BONUS, Square, square_name
from feudbot.rules.move import Move, Placement
from feudbot.rules.position import Position, rack_tile
from feudbot.rules.tiles import RACK_SIZE, spell

Run = tuple[Square, ...]  # the squares of tiles that touch in a line
_ACROSS, _DOWN = (0, 1), (1, 0)


def judge(
    position: Position, placements: Iterable[Placement], words: Container[str] | None = None
) -> Move:
    """Give the move that these tiles make, or refuse them. Without `words`, any word will do."""
    placements = tuple(sorted(placements))
    _check_tiles(position, placements)
    new = {(row, column): tile for row, column, tile in placements}
    tiles = {(row, column): tile for row, column, tile in position.placed} | new
    runs = _runs(tiles, new)
    _check_shape(position, new, runs)
    made = tuple(_word(tiles, run) for run in runs)
    for word, run in zip(made, runs, strict=True):
        _check_word(position, word, tuple(tiles[square].upper() for square in run), words)
    score = sum(_points(position, tiles, run) for run in runs)
    if len(new) == RACK_SIZE:
        score += position.rules.bingo_bonus
    return Move(
        kind="play",
        word=made[0],
        score=score,
        placements=placements,
        tiles=tuple(rack_tile(tile) for tile in new.values()),
        words=made,
        start=runs[0][0],
        direction="across" if runs[0][0][0] == runs[0][1][0] else "down",
    )


def words_on(position: Position) -> list[tuple[str, Run]]:
    """Return every word on the board, with its squares."""
    tiles = {(row, column): tile for row, column, tile in position.placed}
    return [(_word(tiles, run), run) for run in sorted(runs_through(tiles, tiles))]


def runs_through(squares: Iterable[Square], tiles: Container[Square]) -> list[Run]:
    """Return each run of two or more of the `tiles` that passes through one of the squares."""
    runs = (_run(tiles, square, step) for square in squares for step in (_ACROSS, _DOWN))
    return [run for run in dict.fromkeys(runs) if len(run) > 1]


def _run(tiles: Container[Square], square: Square, step: Square) -> Run:
    (row, column), (down, across) = square, step
    while (row - down, column - across) in tiles:
        row, column = row - down, column - across
    run = []
    while (row, column) in tiles:
        run.append((row, column))
        row, column = row + down, column + across
    return tuple(run)


def _runs(tiles: Mapping[Square, str], new: Mapping[Square, str]) -> list[Run]:
    """The words through the new tiles, the main one first."""
    words = runs_through(new, tiles)
    if len(new) == 1:
        return sorted(words, key=len, reverse=True)
    return sorted(words, key=lambda run: not new.keys() <= set(run))


def _word(tiles: Mapping[Square, str], run: Run) -> str:
    return "".join(tiles[square] for square in run).upper()


def _check_tiles(position: Position, placements: tuple[Placement, ...]) -> None:
    if not placements:
        raise IllegalMoveError(Message("no_tile_laid"))
    size, taken = position.rules.size, set()
    for row, column, tile in placements:
        if not (0 <= row < size and 0 <= column < size):
            raise IllegalMoveError(Message("word_off_board"))
        there = position.board[row][column].upper()
        if (there != EMPTY and not position.rules.stacking) or (row, column) in taken:
            raise IllegalMoveError(Message("square_taken", at=square_name((row, column))))
        if there == tile.upper() != EMPTY:
            raise IllegalMoveError(
                Message("same_letter_stacked", at=square_name((row, column)), letter=there)
            )
        if tile.upper() not in position.tiles:
            raise IllegalMoveError(
                Message("not_a_letter", text=f"{tile!r}", language=position.tiles.name)
            )
        taken.add((row, column))
    position.check_rack_holds(rack_tile(tile) for _, _, tile in placements)


def _check_shape(position: Position, new: Mapping[Square, str], runs: list[Run]) -> None:
    if len({row for row, _ in new}) > 1 and len({column for _, column in new}) > 1:
        raise IllegalMoveError(Message("not_in_line"))
    if len(new) > 1 and not (runs and new.keys() <= set(runs[0])):
        raise IllegalMoveError(Message("gap_in_word"))
    if not position.placed:
        if position.rules.centre not in new:
            centre = square_name(position.rules.centre)
            raise IllegalMoveError(Message("centre_not_covered", at=centre))
        if not runs:
            raise IllegalMoveError(Message("one_letter_word"))
    elif all(position.board[row][column] == EMPTY for run in runs for row, column in run):
        raise IllegalMoveError(Message("word_not_touching"))


def _check_word(
    position: Position, word: str, letters: tuple[str, ...], words: Container[str] | None
) -> None:
    if len(letters) < (shortest := position.rules.shortest_word):
        raise IllegalMoveError(Message("word_too_short", word=word, shortest=shortest))
    if words is None:
        return
    if word not in words:
        raise IllegalMoveError(Message("not_in_word_list", words=[word]))
    if (proper := position.tiles.split(word)) != letters:
        raise IllegalMoveError(
            Message("wrong_tiles_for_word", word=word, tiles=spell(proper or ()))
        )


def _points(position: Position, tiles: Mapping[Square, str], run: Run) -> int:
    points, factor = 0, 1
    for row, column in run:
        bonus = position.bonuses[row][column] if position.board[row][column] == EMPTY else EMPTY
        points += position.tiles.value(tiles[row, column]) * LETTER_BONUS.get(bonus, 1)
        factor *= WORD_BONUS.get(bonus, 1)
    return points * factor
