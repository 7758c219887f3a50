"""What a player can do. Each function gives the game as it is afterwards, or refuses."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from feudbot.errors import FeudbotError, IllegalMoveError
from feudbot.messages import Message
from feudbot.play.bag import draw
from feudbot.play.practice import Practice, Turn, after
from feudbot.play.settings import PENALTY
from feudbot.rules import Move, Placement, judge
from feudbot.words import Lexicon
from feudbot.words.spelling import spelling_of

LONGEST_TURN = 24 * 3600  # seconds; the timer stops there


@dataclass(frozen=True)
class Attempt:
    """Tiles that lie as the rules ask, whatever they spell."""

    move: Move
    unknown: tuple[str, ...]  # the words that the list lacks


def lexicon_of(practice: Practice) -> Lexicon:
    return Lexicon.load(practice.settings.language).changed(practice.allowed, practice.struck)


def attempt(practice: Practice, placements: Iterable[Placement]) -> Attempt:
    check_persons_turn(practice)
    position = practice.game.position
    move, lexicon = judge(position, placements), lexicon_of(practice)
    unknown = tuple(dict.fromkeys(word for word in move.words if word not in lexicon))
    judge(position, move.placements, set(move.words))  # CH is not C and H
    return Attempt(move, unknown)


def preview(practice: Practice, placements: Iterable[Placement]) -> Attempt:
    """Where a misspelling costs points, the preview does not give it away."""
    tried = attempt(practice, placements)
    return tried if practice.settings.spelling == "show" else Attempt(tried.move, ())


def play(practice: Practice, placements: Iterable[Placement]) -> Practice:
    tried = attempt(practice, placements)
    if not tried.unknown:
        return moved(practice, tried.move)
    if practice.settings.spelling == "show":
        raise IllegalMoveError(Message("not_in_word_list", words=tried.unknown))
    lines = _lines_of_turn(practice)
    if paid := [turn for turn in lines if {*turn.misspelt} == {*tried.unknown}]:
        # It costs nothing more, but becomes the latest line, which is the one to name and allow.
        return _with_lines(practice, [*(turn for turn in lines if turn not in paid), *paid])
    cost = PENALTY if practice.settings.spelling == "ten" else tried.move.score
    return _noted(practice, Turn(practice.game.player, "misspelt", -cost, misspelt=tried.unknown))


def swap(practice: Practice, tiles: Iterable[str]) -> Practice:
    check_persons_turn(practice)
    if not (move := Move.swap(tiles)).tiles:
        raise IllegalMoveError(Message("nothing_to_swap"))
    return moved(practice, move)


def pass_turn(practice: Practice) -> Practice:
    check_persons_turn(practice)
    return moved(practice, Move.passing())


def resign(practice: Practice) -> Practice:
    check_persons_turn(practice)
    return _noted(practice, Turn(practice.game.player, "resign"))


def moved(practice: Practice, move: Move) -> Practice:
    """The game after a judged move, and the draw that follows it."""
    game = practice.game
    own = [turn.move for turn in practice.moves if turn.player == game.player]
    swapped = {tile for m in (*own[-1:], move) if m and m.kind == "swap" for tile in m.tiles}
    kept, rng = game.position.rack_without(move.tiles), practice.rng("draw")
    drawn = draw(practice.settings.draw, game.bag, len(move.tiles), rng, kept, swapped)
    turn = Turn(game.player, move.kind, move.score, move, drawn, hint=practice.hint)
    after(game, turn)  # refuses a swap that the rack or the bag does not allow
    return replace(_noted(practice, turn), hint=None, seconds=0.0)


def clocked(practice: Practice, seconds: float) -> Practice:
    """The player has now used this long on the turn. The fronts count only while they are open."""
    period, seconds = practice.settings.timer, round(min(seconds, LONGEST_TURN), 3)
    if not period or practice.ending or practice.is_computers_turn or seconds <= practice.seconds:
        return practice
    if periods := int(seconds // period - practice.seconds // period):
        practice = _noted(practice, Turn(practice.game.player, "overtime", -PENALTY * periods))
    return replace(practice, seconds=seconds)


def allow(practice: Practice, words: Iterable[str]) -> Practice:
    """Count these words for this game, and give back what they cost in this turn."""
    _check_flexible(practice)
    check_persons_turn(practice)
    allowed = dict.fromkeys([*practice.allowed, *(_playable(practice, word) for word in words)])
    fines = [
        replace(turn, misspelt=unknown)
        for turn in _lines_of_turn(practice)
        if (unknown := tuple(word for word in turn.misspelt if word not in allowed))
        or not turn.misspelt
    ]
    return replace(
        _with_lines(practice, fines),
        allowed=tuple(allowed),
        struck=tuple(word for word in practice.struck if word not in allowed),
    )


def openly_allowed(practice: Practice) -> tuple[str, ...]:
    """Between two people, an allowed word would spell a hidden rack until it has been played."""
    if practice.settings.is_computer(1) or practice.settings.open_rack or practice.ending:
        return practice.allowed
    played = {word for turn in practice.turns if turn.move for word in turn.move.words}
    return tuple(word for word in practice.allowed if word in played)


def allowable(practice: Practice) -> tuple[str, ...]:
    """The words of this turn's latest misspelling, whose cost allowing gives back."""
    if not practice.settings.flexible or practice.ending:
        return ()
    fined = next((t.misspelt for t in reversed(_lines_of_turn(practice)) if t.misspelt), ())
    return tuple(word for word in fined if word not in practice.allowed)


def strikable(practice: Practice) -> tuple[str, ...]:
    """The words of the computer's move, until it has been answered."""
    settings, last = practice.settings, next(reversed(practice.moves), None)
    if not (settings.flexible and last and last.move and settings.is_computer(last.player)):
        return ()
    return () if practice.ending == "resigned" else tuple(dict.fromkeys(last.move.words))


def strike(practice: Practice, word: str) -> Practice:
    """Take the computer's move back, and keep that word out of the rest of the game."""
    _check_flexible(practice)
    if (word := _playable(practice, word)) not in strikable(practice):
        raise FeudbotError(Message("word_not_strikable"))
    begun = _turn_begun(practice)
    return replace(
        practice,
        turns=practice.turns[: begun - 1] + practice.turns[begun:],
        allowed=tuple(other for other in practice.allowed if other != word),
        struck=(*practice.struck, word),
        hint=None,
        hints_lost=practice.hints_lost + (practice.hint.cost if practice.hint else 0),
        seconds=0.0,
    )


def check_persons_turn(practice: Practice) -> None:
    if practice.ending:
        raise FeudbotError(Message("practice_is_over"))
    if practice.is_computers_turn:
        raise FeudbotError(Message("not_your_turn"))


def _check_flexible(practice: Practice) -> None:
    if not practice.settings.flexible:
        raise FeudbotError(Message("vocabulary_not_flexible"))


def _playable(practice: Practice, word: str) -> str:
    if (playable := spelling_of(practice.settings.language).playable(word)) is None:
        raise FeudbotError(Message("word_not_spellable", text=f"{word!r:.40}"))
    return playable


def _turn_begun(practice: Practice) -> int:
    """Where the lines after the latest move begin."""
    return max((at + 1 for at, turn in enumerate(practice.turns) if turn.move), default=0)


def _lines_of_turn(practice: Practice) -> tuple[Turn, ...]:
    return practice.turns[_turn_begun(practice) :]


def _with_lines(practice: Practice, lines: Iterable[Turn]) -> Practice:
    """The game with these in place of the lines after the latest move."""
    return replace(practice, turns=(*practice.turns[: _turn_begun(practice)], *lines))


def _noted(practice: Practice, turn: Turn) -> Practice:
    return replace(practice, turns=(*practice.turns, turn))
