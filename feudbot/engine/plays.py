"""The move generator: the plays that a rack has in one spot."""

from typing import Annotated, TypeAlias

from feudbot.engine.anagrams import KEYS, completions, letter_of, may_be_word, next_anagram
from feudbot.engine.board import PLAYED_BLANK
from feudbot.engine.kernel import Numbers, Record, Records, inner, lowest_bit, record
from feudbot.engine.rack import MEMOS
from feudbot.engine.spots import extra_weight

NOTHING = -1e9  # below the value of any play

PLAY = record(
    tiles="i8",  # six bits each, the first lowest
    value="f4",  # score plus leave
    score="i4",
    tally="i4",  # what leaves the rack
    reach="i4",  # as its spot's
    places="i2",  # a mask of the new tiles' places in the line; none for a swap or pass
    line="i2",
)
# Which of the plays that are found get recorded: all above a floor, or only the best.
RECORDER = record(
    floor="f8",  # only plays worth more are wanted
    count="i8",  # of plays found. Past the end of the array they are counted, but not kept.
    best_only="?",  # each play raises the floor, so that the last is the best
)
Plays: TypeAlias = Annotated[Records, PLAY]
Recorders: TypeAlias = Annotated[Records, RECORDER]


@inner
def ceiling(spot: Record, part: Record) -> float:
    """Return the most that these tiles could be worth here, without looking up a word.

    This is shadow playing: the dearest tiles are put on the heaviest squares.
    """
    most: float = part.leave + (
        spot.base
        + spot.factor * part.points
        + spot.extra[0] * part.highest[0]
        + spot.extra[1] * part.highest[1]
        + spot.extra[2] * part.highest[2]
    )
    return most


@inner
def _fits(index: Numbers, slot: int, board: Record, spot: Record) -> bool:
    # Most anagrams fail on the letters already there, which can be compared all at once.
    taken = (spot.pattern + 0x1F1F1F1F1F1F1F1F >> 5 & 0x0101010101010101) * 31
    if index[slot + 1] & taken != spot.pattern:
        return False
    fits = 1
    for at in range(spot.length):
        fits &= board.allowed[spot.start + at] >> letter_of(index, slot, at)
    return fits == 1


@inner
def _note(
    index: Numbers,
    slot: int,
    board: Record,
    spot: Record,
    part: Record,
    blanks: int,
    recorder: Record,
    plays: Records,
) -> None:
    """Score the word with blanks on the places of a mask, and keep it if it is good enough."""
    score, tiles, places = spot.base + spot.factor * part.points, 0, 0
    for at in range(spot.length - 1, -1, -1):
        cell = spot.start + at
        if not board.tiles[cell]:
            tile = letter_of(index, slot, at) + (blanks >> at & 1) * PLAYED_BLANK
            score += board.points[tile] * extra_weight(board, cell, spot.factor)
            tiles, places = tiles << 6 | tile, places | 1 << (cell & 15)
    if score + part.leave > recorder.floor:
        play = plays[min(recorder.count, len(plays) - 1)]
        play.tiles, play.places, play.line = tiles, places, spot.start >> 4
        play.score, play.value = score, score + part.leave
        play.tally, play.reach = part.tally, spot.reach
        recorder.count += 1
        if recorder.best_only:
            recorder.floor = score + part.leave


@inner
def _homes(index: Numbers, slot: int, board: Record, spot: Record, letter: int) -> int:
    """The places in the word where a blank could be this letter. No blank goes to place 15."""
    if not letter:
        return 1 << 15
    homes = 0
    for at in range(spot.length):
        if letter_of(index, slot, at) == letter and not board.tiles[spot.start + at]:
            homes |= 1 << at
    return homes


@inner
def _try_anagrams(
    index: Numbers,
    board: Record,
    spot: Record,
    part: Record,
    first: int,
    second: int,
    recorder: Record,
    plays: Records,
) -> None:
    """Try each word of the part's letters and the spot's, with blanks as `first` and `second`."""
    key = spot.key + part.key + KEYS[first] + KEYS[second]
    slot = next_anagram(index, key, 0)
    while slot:
        if _fits(index, slot, board, spot):
            firsts = _homes(index, slot, board, spot, first)
            while firsts:
                home = firsts & -firsts
                firsts ^= home
                # Two blanks for one letter are the same either way round.
                seconds = (
                    firsts if 0 < first == second else _homes(index, slot, board, spot, second)
                )
                while seconds:
                    _note(
                        index, slot, board, spot, part, home | seconds & -seconds, recorder, plays
                    )
                    seconds &= seconds - 1
        slot = next_anagram(index, key, slot)


@inner
def _promising(index: Numbers, spot: Record, rack: Record) -> int:
    """A mask of the parts that may make a word with the spot's letters."""
    parts = 0
    for place in range(rack.ways[spot.size]):
        part = rack.parts[spot.size, place]
        if part.blanks:
            parts |= (part.blanks > 1 or completions(index, spot.key + part.key) != 0) << place
        else:
            parts |= may_be_word(index, spot.key + part.key) << place
    return parts


@inner
def find_plays(
    index: Numbers, board: Record, spot: Record, rack: Record, recorder: Record, plays: Records
) -> None:
    """Append the rack's plays in this spot that are worth more than the recorder's floor."""
    tag, memo = spot.key ^ spot.size << 58, (spot.key >> 4) + spot.size & MEMOS - 1
    if rack.tags[memo] != tag:
        rack.tags[memo], rack.promising[memo] = tag, _promising(index, spot, rack)
    parts = rack.promising[memo]
    while parts:
        part = rack.parts[spot.size, lowest_bit(parts)]
        parts &= parts - 1
        key = spot.key + part.key
        # What a blank must be to satisfy the hooks. Bit 0, no letter, stays if none is needed.
        needed = -1 if part.letters & spot.hook or spot.hook < 0 else spot.hook
        needed &= -1 if part.letters & spot.other_hook or spot.other_hook < 0 else spot.other_hook
        if not (ceiling(spot, part) > recorder.floor) & ((needed < 0) | (part.blanks > 0)):
            continue
        if not part.blanks:
            _try_anagrams(index, board, spot, part, 0, 0, recorder, plays)
            continue
        firsts = board.alphabet if part.blanks == 2 else 1
        while firsts:
            first = lowest_bit(firsts)
            firsts &= firsts - 1
            seconds = completions(index, key + KEYS[first]) & (-1 << first if first else needed)
            while seconds:
                second = lowest_bit(seconds)
                seconds &= seconds - 1
                if may_be_word(index, key + KEYS[first] + KEYS[second]):
                    _try_anagrams(index, board, spot, part, first, second, recorder, plays)
