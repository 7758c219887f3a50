"""What kind of mistake a move was, from the parts of its value and the best move's words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from feudbot.rules import BLANK, RACK_SIZE, Move, Position
from feudbot.rules.judge import runs_through
from feudbot.strategy.advice import Candidate
from feudbot.strategy.trade import gaps_between

if TYPE_CHECKING:  # `--help` loads this module, and must not load numpy
    from feudbot.words import Lexicon

MistakeKind = Literal[
    "seven",
    "short_word",
    "placement",
    "points",
    "leave",
    "blank",
    "opening",
    "swap",
    "endgame",
    "unclear",
]

SHORT = 3  # tiles
_LEAST_GAP = 2.0  # points
_CLEARLY_MORE = 1.25  # times the next largest part


class MadeWord(NamedTuple):
    """This is a word that a play makes, tile by tile."""

    letters: tuple[str, ...]
    laid: tuple[int, ...]  # the indexes of the tiles that the play lays

    @property
    def word(self) -> str:
        return "".join(self.letters)

    @property
    def is_hook(self) -> bool:
        """A hook is one tile before or after a word that is on the board."""
        return len(self.letters) > 2 and self.laid in ((0,), (len(self.letters) - 1,))


def kind_of_mistake(
    position: Position, best: Candidate, played: Candidate, lexicon: "Lexicon"
) -> MistakeKind:
    """Name the one thing that most makes `played` worse than `best`."""
    part = _main_part(best, played)
    if is_seven(best.move) and not is_seven(played.move) and part == "points":
        return "seven"
    if not position.in_bag:
        return "endgame"
    spends_blank = played.move.tiles.count(BLANK) > best.move.tiles.count(BLANK)
    if part == "kept" and spends_blank and played.move.kind == "play":
        return "blank"
    if best.move.kind == "swap" and played.move.kind != "swap":
        return "swap"
    if part == "kept":
        return "leave"
    if part == "reply" and _gives_bonus_away(best, played):
        return "opening"
    if best.value > played.value and best.move.word and best.move.word == played.move.word:
        return "placement"
    if part == "points":
        needed = {made.word for made in rare_short_words(position, best.move, lexicon)}
        # A word that the player has just made is one that they know.
        return "short_word" if needed - {*played.move.words} else "points"
    return "endgame" if part == "later" and position.in_bag <= RACK_SIZE else "unclear"


def is_seven(move: Move) -> bool:
    return len(move.placements) == RACK_SIZE


def rare_short_words(position: Position, move: Move, lexicon: "Lexicon") -> list[MadeWord]:
    """Return the short words and hooks of a play that are not everyday words."""
    return [
        made
        for made in words_made(position, move)
        if (len(made.letters) <= SHORT or made.is_hook) and not lexicon.is_common(made.word)
    ]


def words_made(position: Position, move: Move) -> Iterator[MadeWord]:
    """Yield the main word of a play, and then its cross-words."""
    if move.kind != "play":
        return
    laid = {(row, column): tile for row, column, tile in move.placements}
    tiles = {(row, column): tile for row, column, tile in position.placed} | laid
    for run in dict.fromkeys([tuple(position.word_squares(move)), *runs_through(laid, tiles)]):
        letters = tuple(tiles[square].upper() for square in run)
        yield MadeWord(letters, tuple(at for at, square in enumerate(run) if square in laid))


def _main_part(best: Candidate, played: Candidate) -> str | None:
    """Return the part in which `played` falls furthest behind, if one stands out."""
    points, kept, reply, later = gaps_between(best, played)
    # `later` is whatever the other parts leave over. An open board gives some of the reply back
    # there, and otherwise it mostly echoes the tiles kept, so it counts for less as a cause.
    gaps = {"points": points, "kept": kept, "reply": reply + min(later, 0), "later": later / 2}
    first, second, *_ = sorted(gaps, key=lambda name: -gaps[name])
    stands_out = gaps[first] >= max(_LEAST_GAP, _CLEARLY_MORE * gaps[second])
    return first if stands_out and best.value > played.value else None


def _gives_bonus_away(best: Candidate, played: Candidate) -> bool:
    """Return whether `played` opens a bonus square, or leaves open one that `best` blocks."""
    opens = played.risk and played.risk.is_my_doing and not played.risk.is_trifle
    return bool(opens or set(best.blocks) - set(played.blocks))
