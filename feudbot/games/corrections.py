"""The one way to correct a position. What the player settles is no longer in doubt."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, structs

from feudbot.errors import FeudbotError
from feudbot.games.stored_readings import StoredReading
from feudbot.messages import Message
from feudbot.rules import EMPTY, RACK_SIZE, Placement, Position, Rules, Square, square_name
from feudbot.rules.board import LARGEST_BOARD
from feudbot.rules.fixes import BONUS_LABELS, Fix, apply_fix
from feudbot.rules.hidden_bonus import bonus_under
from feudbot.rules.language_change import Rereading, in_language, way_back
from feudbot.rules.parsing import parse_rack
from feudbot.rules.reading import Doubt, Reading
from feudbot.vision.checksum import checked

_Squares = Annotated[tuple[Placement, ...], Meta(max_length=LARGEST_BOARD**2)]


class DoubtName(Struct, frozen=True, omit_defaults=True):
    kind: str
    square: Square | None = None
    rack_slot: int | None = None


class Correction(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A correction is one step that Undo takes back. Made twice, it mostly changes nothing more."""

    reading: StoredReading | None = None  # in place of all that went before
    language: str | None = None
    tiles: _Squares = ()  # a dot takes the tile away
    bonuses: _Squares = ()
    rack: str | None = None
    rack_slot: Annotated[int, Meta(ge=0, lt=RACK_SIZE)] | None = None  # `rack` replaces just this
    scores: tuple[int | None, int | None] | None = None  # one alone does not count
    passes: Annotated[int, Meta(ge=0, lt=Rules.pass_limit)] | None = None
    confirmed: DoubtName | None = None  # the player says that it was read rightly

    @property
    def squares(self) -> set[Square]:
        return {(row, column) for row, column, _ in (*self.tiles, *self.bonuses)}


class LanguageStep(NamedTuple):
    """This is a screenshot's reading just before and after it was read in another language."""

    before: Reading
    after: Reading


def correction_of(fixes: Sequence[Fix], position: Position) -> Correction:
    """Say what the fixes make of each square, since what `empty` means depends on the reading."""
    tiles, bonuses = dict[Square, str](), dict[Square, str]()
    for fix in fixes:
        (row, column), before, position = fix.square, position, apply_fix(position, fix)
        tiles[fix.square] = position.board[row][column]
        is_lifted = fix.is_empty and before.board[row][column] != EMPTY
        if tiles[fix.square] == EMPTY and not is_lifted:
            bonuses[fix.square] = position.bonuses[row][column]
    return Correction(tiles=_placements(tiles), bonuses=_placements(bonuses))


def with_hidden_bonuses(
    correction: Correction, position: Position, others: Sequence[Reading]
) -> Correction:
    """Add the bonus under each tile that is taken away, where one of the others shows it."""
    _check_squares(correction, position)
    found = {at: bonus_under(position, at, others) for at in _uncovered(correction, position)}
    known = {at: bonus for at, bonus in found.items() if bonus is not None}
    return structs.replace(correction, bonuses=correction.bonuses + _placements(known))


def replayed(
    reading: Reading, corrections: Iterable[Correction]
) -> tuple[Reading, list[LanguageStep]]:
    """Return the corrected reading, and the trail that leads back to its earlier languages."""
    trail: list[LanguageStep] = []
    for correction in corrections:
        if correction.reading is not None:
            before, reading = reading, correction.reading.restore()
            if reading.position.language != before.position.language:
                trail.append(LanguageStep(before, reading))
        if correction.language is not None:
            reading, trail = _with_language(reading, correction.language, trail)
        reading = _with_rack(_with_squares(reading, correction), correction)
        reading = _confirmed(_with_numbers(reading, correction), correction.confirmed)
    return checked(reading), trail


def corrected(reading: Reading, *corrections: Correction) -> Reading:
    """Return the corrected reading, which may be newly impossible."""
    return replayed(reading, corrections)[0]


def _with_squares(reading: Reading, correction: Correction) -> Reading:
    if not correction.squares:
        return reading
    before = reading.position
    _check_squares(correction, before)
    uncovered = {at: bonus_under(before, at) for at in _uncovered(correction, before)}
    bonuses = [list(line) for line in before.bonuses]
    found = {at: bonus for at, bonus in uncovered.items() if bonus is not None}
    for row, column, bonus in (*_placements(found), *correction.bonuses):
        bonuses[row][column] = bonus
    board = before.board_with(correction.tiles)
    position = replace(
        before,
        rules=replace(before.rules, bonuses=tuple(map("".join, bonuses))),
        board=board,
        last_move=tuple((r, c) for r, c in before.last_move if board[r][c] != EMPTY),
    )
    # To take a tile from an empty square says nothing about that square.
    settled = {(r, c) for r, c, tile in correction.tiles if {tile, before.board[r][c]} != {EMPTY}}
    settled |= {(row, column) for row, column, _ in correction.bonuses}
    left = [doubt for doubt in reading.doubts if doubt.square not in settled]
    asked = [_which_bonus(at) for at in uncovered if at not in found]
    return replace(reading, position=position, doubts=(*left, *asked))


def _check_squares(correction: Correction, position: Position) -> None:
    if any(not 0 <= line < position.rules.size for at in correction.squares for line in at):
        raise FeudbotError(Message("word_off_board"))


def _uncovered(correction: Correction, position: Position) -> list[Square]:
    """These squares lose their tile, and the correction does not say what lay under it."""
    told = {(row, column) for row, column, _ in correction.bonuses}
    lifted = [(r, c) for r, c, tile in correction.tiles if tile == EMPTY != position.board[r][c]]
    return [square for square in lifted if square not in told]


def _which_bonus(square: Square) -> Doubt:
    question = Message("bonus_unknown", at=square_name(square))
    return Doubt("square", question, square, read=EMPTY, alternatives=tuple(BONUS_LABELS))


def _placements(squares: dict[Square, str]) -> tuple[Placement, ...]:
    return tuple((row, column, shows) for (row, column), shows in squares.items())


def _with_rack(reading: Reading, correction: Correction) -> Reading:
    if correction.rack is None:
        return reading
    position, slot = reading.position, correction.rack_slot
    rack = parse_rack(correction.rack, position.tiles)
    if slot is None:
        doubts = [doubt for doubt in reading.doubts if doubt.kind != "rack"]
    else:
        doubts = [d for d in reading.doubts if d.kind != "rack" or d.rack_slot not in (None, slot)]
        if not rack:
            doubts = [_moved_up(doubt, slot) for doubt in doubts]
        rack = (*position.rack[:slot], *rack, *position.rack[slot + 1 :])
    return replace(reading, position=replace(position, rack=rack), doubts=tuple(doubts))


def _moved_up(doubt: Doubt, taken: int) -> Doubt:
    """The tiles after one that is taken from the rack have new numbers."""
    if doubt.rack_slot is None or doubt.rack_slot < taken:
        return doubt
    message = doubt.message
    if isinstance(message, Message) and "at" in message.params:
        place = Message("place_rack_tile", number=doubt.rack_slot)
        message = Message(message.code, **message.params | {"at": place})
    return replace(doubt, rack_slot=doubt.rack_slot - 1, message=message)


def _with_numbers(reading: Reading, correction: Correction) -> Reading:
    if correction.scores is not None:
        mine, theirs = correction.scores
        scores = None if mine is None or theirs is None else (mine, theirs)
        doubts = tuple(doubt for doubt in reading.doubts if doubt.kind != "scores")
        reading = replace(reading, position=replace(reading.position, scores=scores), doubts=doubts)
    if (passes := correction.passes) is not None:
        position = replace(reading.position, passes=passes)
        reading = replace(reading, position=position, most_passes=passes)
    return reading


def _confirmed(reading: Reading, name: DoubtName | None) -> Reading:
    if name is None:
        return reading
    if name.kind == "impossible":  # of which only the screen's count of the bag can be overruled
        return replace(reading, tiles_left=None)
    left = (d for d in reading.doubts if DoubtName(d.kind, d.square, d.rack_slot) != name)
    return replace(reading, doubts=tuple(left))


def _with_language(
    reading: Reading, language: str, trail: list[LanguageStep]
) -> tuple[Reading, list[LanguageStep]]:
    """Going back to an earlier language also brings back the doubts that still stand there."""
    rereadings = [Rereading(step.before.position, step.after.position) for step in trail]
    position = in_language(reading.position, language, rereadings)
    reading = replace(reading, position=position, language_guessed=False)
    doubts: Iterable[Doubt] = reading.doubts
    if (back := way_back(rereadings, position.language)) is not None:
        then, trail = trail[back].before, trail[:back]
        asked = [d for d in doubts if d.square and d == _which_bonus(d.square)]
        doubts = [*asked, *(d for d in then.doubts if _is_as_then(d, then.position, position))]
        reading = replace(reading, seen=then.seen, pending=then.pending)
    return replace(reading, doubts=tuple(d for d in doubts if d.kind != "language")), trail


def _is_as_then(doubt: Doubt, then: Position, now: Position) -> bool:
    if doubt.square is None:
        return doubt.kind != "rack" or then.rack == now.rack
    row, column = doubt.square
    return len({(at.board[row][column], at.bonuses[row][column]) for at in (then, now)}) == 1
