"""Checking a reading against the game's previous position, to settle doubts and to raise them."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import product
from math import prod

from feudbot.games.fit import RoundFit, is_rack_possible
from feudbot.games.move_search import new_tiles
from feudbot.messages import Message
from feudbot.rules import BLANK, EMPTY, RACK_SIZE, Position, Square, spell, square_name
from feudbot.rules.board import neighbours
from feudbot.rules.judge import runs_through
from feudbot.rules.position import rack_tile
from feudbot.rules.reading import Doubt, Reading, describe_square, score_pair
from feudbot.vision.checksum import checked

_RAISED = ("square_was_other", "rack_was_other", "scores_were_other")  # the codes of our doubts
_MOST_BOARDS, _MOST_RACKS = 32, 200  # to try, for the tiles that are in doubt


def checked_against(
    earlier: Reading, new: Reading, words: Container[str], *, fixed: Container[Square] = ()
) -> Reading:
    """Return `new` with the doubts settled and raised that the game's earlier position allows.

    A clear reading is never changed, and the `fixed` squares are neither changed nor doubted.
    Doubts that an earlier call has raised are worked out anew.
    """
    new = _without(new, [doubt for doubt in new.doubts if _code(doubt) in _RAISED])
    before, now = earlier.position, new.position
    is_comparable = (before.language, before.rules.size) == (now.language, now.rules.size)
    if not is_comparable or now.rules.stacking:
        return new
    known = {square for square in _clear_squares(earlier) if square not in fixed}
    new = _with_old_tiles(before, new, known)
    new = _with_old_bonuses(before, new, known)
    new = _with_fitting_tiles(earlier, new, words, fixed)
    raised = [*_changed_squares(before, new, known)] or [*_misfits(earlier, new, words, fixed)]
    return replace(new, doubts=(*new.doubts, *raised))


def _clear_squares(reading: Reading) -> set[Square]:
    position, lines = reading.position, range(reading.position.rules.size)
    if _has(reading, "picture"):  # any bonus may be misread, and any tile may be pending
        return set()
    surplus = {d.read for d in reading.doubts if d.kind == "impossible" and d.square is None}
    suspects = {(r, c) for r, c, tile in position.placed if rack_tile(tile) in surplus}
    return set(product(lines, lines)) - suspects - {doubt.square for doubt in reading.doubts}


def _with_old_tiles(before: Position, new: Reading, known: set[Square]) -> Reading:
    """Give each doubted square the tile that it had."""
    doubted = {doubt.square for doubt in new.doubts if doubt.kind in ("letter", "square")}
    had_pending_doubt = _may_have_pending(new)
    for row, column, tile in before.placed:
        square = row, column
        if square not in known or square not in doubted:
            continue
        played = _as_played(new, square) if square in new.unplayed else new
        if played is not None:
            settled = [d for d in played.doubts if d.square == square and d.kind != "impossible"]
            now = replace(played.position, board=played.position.board_with([(*square, tile)]))
            new = _settled(played, now, settled, square)
    is_rack_short = len(new.position.rack) < RACK_SIZE and new.position.in_bag
    if had_pending_doubt and not _may_have_pending(new) and not is_rack_short:
        new = _without(new, [d for d in new.doubts if _code(d) == "rack_may_lack_unplayed"])
    return new


def _may_have_pending(reading: Reading) -> bool:
    return any(_code(doubt) in ("maybe_unplayed", "washed_out") for doubt in reading.doubts)


def _as_played(new: Reading, square: Square) -> Reading | None:
    """Take a tile that was read as pending out of the rack, unless the rack has been changed."""
    laid = tuple(rack_tile(tile) for _, _, tile in new.pending)
    rack, squares = new.position.rack, [placement[:2] for placement in new.pending]
    if square not in squares or rack[-len(laid) :] != laid:
        return None
    slot = len(rack) - len(laid) + squares.index(square)
    if any((doubt.rack_slot or 0) > slot for doubt in new.doubts):  # its message has its number
        return None
    unplayed = tuple(other for other in new.unplayed if other != square)
    notes = [note for note in new.notes if getattr(note, "code", None) != "unplayed_in_rack"]
    if unplayed:
        notes.append(Message("unplayed_in_rack", squares=[*map(square_name, unplayed)]))
    return replace(
        _without(new, [doubt for doubt in new.doubts if doubt.rack_slot == slot]),
        position=replace(new.position, rack=rack[:slot] + rack[slot + 1 :]),
        notes=tuple(notes),
        unplayed=unplayed,
        pending=tuple(placement for placement in new.pending if placement[:2] != square),
    )


def _with_old_bonuses(before: Position, new: Reading, known: set[Square]) -> Reading:
    """Give each doubted square its bonus, where the doubt cannot be about a hidden new tile."""
    doubted = [doubt for doubt in new.doubts if doubt.kind == "square" and doubt.alternatives]
    taken = {placement[:2] for placement in new.position.placed} | {d.square for d in new.doubts}
    taken |= set(new.unplayed)
    is_counted = bool(new.tiles_left) and not _has(new, "impossible")
    for doubt in doubted:
        if doubt.square is None or doubt.square not in known:
            continue
        row, column = square = doubt.square
        is_playable = square == before.rules.centre or bool(neighbours(square) & taken)
        may_hide_tile = is_playable and not is_counted and square not in new.unplayed
        if before.board[row][column] == EMPTY and not may_hide_tile:
            rows = [list(line) for line in new.position.bonuses]
            rows[row][column] = before.bonuses[row][column]
            rules = replace(new.position.rules, bonuses=tuple(map("".join, rows)))
            new = _settled(new, replace(new.position, rules=rules), [doubt], square)
    return new


def _with_fitting_tiles(
    earlier: Reading, new: Reading, words: Container[str], fixed: Container[Square]
) -> Reading:
    """Settle each doubted tile for which just one reading fits the scores and my kept tiles."""
    position = new.position
    laid = [placement[:2] for placement in new_tiles(earlier.position, position)]
    runs = runs_through(laid, {placement[:2] for placement in position.placed})
    scored = {square for run in runs for square in run if square not in fixed}
    on_board = {d.square: d for d in new.doubts if d.kind == "letter" and d.square in scored}
    in_rack = {d.rack_slot: d for d in new.doubts if d.rack_slot is not None}
    doubts = [*on_board.values(), *in_rack.values()]
    if not doubts or not _is_growth_clear(earlier, new):
        return new
    letters = [_candidates(doubt, position, words) for doubt in on_board.values()]
    tiles = [_candidates(doubt, position, words) for doubt in in_rack.values()]
    if prod(map(len, letters)) > _MOST_BOARDS or prod(map(len, tiles)) > _MOST_RACKS:
        return new
    fitting = []
    for board in product(*letters):
        tried = _with_tiles(position, zip(on_board.values(), board, strict=True))
        fit = _fit(earlier, replace(new, position=tried), words)
        if not fit.is_one_round:
            return new
        for rack in product(*tiles):
            if fit.fits(_with_tiles(tried, zip(in_rack.values(), rack, strict=True)).rack):
                fitting.append(board + rack)
    for doubt, choices in zip(doubts, map(set, zip(*fitting, strict=True)), strict=False):
        # A letter that the picture does not suggest could fit the score by chance.
        if len(choices) == 1 and (not doubt.square or choices <= {doubt.read, *doubt.alternatives}):
            now = _with_tiles(new.position, [(doubt, choices.pop())])
            new = _settled(new, now, [doubt], doubt.square)
    return new


def _candidates(doubt: Doubt, position: Position, words: Container[str]) -> list[str]:
    """What a doubted tile may be. Only a close call is limited to its alternatives."""
    offered = [tile for tile in (doubt.read, *doubt.alternatives) if tile]
    trouble = getattr(doubt.message, "params", {}).get("trouble")
    if getattr(trouble, "code", "may_be") == "may_be":
        return offered
    if doubt.square is None:
        return [*position.tiles.letters, BLANK]
    tiles = {(row, column): tile.upper() for row, column, tile in position.placed}
    runs = runs_through([doubt.square], tiles)
    for letter in position.tiles.letters:
        tiles[doubt.square] = letter
        if all("".join(tiles[square] for square in run) in words for run in runs):
            offered += [letter, letter.lower()]
    return list(dict.fromkeys(offered))


def _with_tiles(position: Position, choices: Iterable[tuple[Doubt, str]]) -> Position:
    rack, placements = list(position.rack), []
    for doubt, tile in choices:
        if doubt.square:
            placements.append((*doubt.square, tile))
        elif doubt.rack_slot is not None:
            rack[doubt.rack_slot] = tile
    return replace(position, board=position.board_with(placements), rack=tuple(rack))


def _changed_squares(before: Position, new: Reading, known: set[Square]) -> Iterator[Doubt]:
    """Doubt the squares on which two clear readings disagree."""
    now = new.position
    doubted = {doubt.square for doubt in new.doubts if doubt.kind != "impossible"}
    for square in sorted(known - doubted):
        row, column = square
        old, read = before.board[row][column], now.board[row][column]
        if old == read == EMPTY and not _has(new, "picture"):
            kind, old, read = "square", before.bonuses[row][column], now.bonuses[row][column]
        else:
            kind = "letter"
        if old == read or (kind == "letter" and old == EMPTY):
            continue
        was, what = describe_square(before, square), describe_square(now, square)
        message = Message("square_was_other", at=square_name(square), read=what, was=was)
        if kind == "letter" and read == EMPTY:
            yield Doubt("square", message, square)
        else:
            yield Doubt(kind, message, square, None, read, (old,))


def _misfits(
    earlier: Reading, new: Reading, words: Container[str], fixed: Container[Square]
) -> Iterator[Doubt]:
    """Doubt the scores or my rack, if they do not fit and no other doubt could be the cause."""
    is_clear = all(doubt.kind == "last move" for doubt in new.doubts)
    if not is_clear or not _is_growth_clear(earlier, new):
        return
    before, now, fit = _trusted(earlier, new), new.position, _fit(earlier, new, words)
    if fit.is_one_round and before.scores and now.scores and not fit.fits_scores(now.rack):
        laid = sorted(tile[:2] for tile in new_tiles(before, now) if tile[:2] not in fixed)
        message = Message(
            "scores_were_other",
            was=score_pair(before.scores),
            read=score_pair(now.scores),
            check=Message("check_scores_and", squares=[*map(square_name, laid)])
            if laid
            else Message("check_scores"),
        )
        yield Doubt("last move", message)
    elif _is_rack_wrong(before, now, fit):
        yield Doubt("rack", Message("rack_was_other", was=spell(before.rack)))


def _is_rack_wrong(before: Position, now: Position, fit: RoundFit) -> bool:
    if not now.rack and now.in_bag:  # a typed position may leave it out
        return False
    if not is_rack_possible(before, now):
        return True
    if not fit.is_one_round or fit.fits(now.rack):
        return False
    # A swap can hide behind the opponent's pass. It tends to change several tiles, a misread one.
    return before.in_bag < RACK_SIZE or min(fit.rack_misfits(now.rack), default=0) == 1


def _is_growth_clear(earlier: Reading, new: Reading) -> bool:
    """Return whether it is sure which squares have gained a tile, and what bonuses they had."""
    laid = {placement[:2] for placement in new_tiles(earlier.position, new.position)}
    if _has(earlier, "picture", "impossible") or _has(new, "picture", "language"):
        return False
    if any(doubt.square in laid for doubt in earlier.doubts):
        return False
    return not any(doubt.square and doubt.kind != "letter" for doubt in new.doubts)


def _fit(earlier: Reading, new: Reading, words: Container[str]) -> RoundFit:
    before, now = _trusted(earlier, new), new.position
    if any(doubt.kind == "rack" and doubt.rack_slot is None for doubt in new.doubts):
        before = replace(before, rack=())
    if _has(new, "last move"):
        now = replace(now, last_move=())
    return RoundFit(replace(earlier, position=before), now, new.my_turn, words)


def _trusted(earlier: Reading, new: Reading) -> Position:
    """The earlier position with its tiles as they are read now, and nothing else that is unsure."""
    before, now = earlier.position, new.position
    is_score_doubted = any(_code(doubt) == "scores_were_other" for doubt in earlier.doubts)
    return replace(
        before,
        board=before.board_with((r, c, now.board[r][c]) for r, c, _ in before.placed),
        rack=() if _has(earlier, "rack") else before.rack,
        scores=None if is_score_doubted else before.scores,
    )


def _settled(new: Reading, now: Position, doubts: list[Doubt], square: Square | None) -> Reading:
    """Drop these doubts. If the position changes with them, say so and count its tiles again."""
    new = _without(new, doubts)
    if now == new.position:
        return new
    if square:
        note = Message("square_settled", at=square_name(square), what=describe_square(now, square))
    else:
        note = Message("rack_settled", rack=spell(now.rack))
    notes = [old for old in new.notes if square or getattr(old, "code", None) != note.code]
    return checked(replace(new, position=now, notes=(*notes, note)))


def _without(reading: Reading, doubts: list[Doubt]) -> Reading:
    return replace(reading, doubts=tuple(doubt for doubt in reading.doubts if doubt not in doubts))


def _has(reading: Reading, *kinds: str) -> bool:
    return any(doubt.kind in kinds for doubt in reading.doubts)


def _code(doubt: Doubt) -> str | None:
    return doubt.message.code if isinstance(doubt.message, Message) else None
