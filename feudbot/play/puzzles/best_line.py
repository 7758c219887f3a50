"""The computer's answers to Three Plays: its own greedy game, and the best game there is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from feudbot.engine import best_replies, legal_moves, rack_codes
from feudbot.play.puzzles.three_plays import ThreePlays, ThreePlaysDeal
from feudbot.rules import Move
from feudbot.steps import Steps, finish
from feudbot.strategy.drafts import Drafts, paced
from feudbot.words import Lexicon

MOST_PAIRS = 200_000  # of first and second plays. Counted, not timed, so that answers repeat.


@dataclass(frozen=True)
class BestLine:
    game: ThreePlays
    proven: bool  # no game scores more with this word list


def top_move(game: ThreePlays, lexicon: Lexicon) -> Move:
    """The top-scoring play, or a pass where there is none."""
    return next(iter(legal_moves(game.position, lexicon)), Move.passing())


def played_out(game: ThreePlays, lexicon: Lexicon) -> ThreePlays:
    while game.plays_left:
        game = game.after(top_move(game, lexicon))
    return game


def computer_game(deal: ThreePlaysDeal, lexicon: Lexicon) -> ThreePlays:
    return played_out(ThreePlays.start(deal), lexicon)


def best_line(deal: ThreePlaysDeal, lexicon: Lexicon, most_pairs: int = MOST_PAIRS) -> BestLine:
    return finish(best_line_steps(deal, lexicon, most_pairs))


def best_line_steps(
    deal: ThreePlaysDeal, lexicon: Lexicon, most_pairs: int = MOST_PAIRS
) -> Steps[BestLine]:
    return paced(_search(deal, lexicon, most_pairs))


def _search(deal: ThreePlaysDeal, lexicon: Lexicon, most_pairs: int) -> Drafts[BestLine]:
    """Try each first and second play, and end with the top-scoring third.

    A pass changes nothing, so it never helps before a play.
    """
    start = ThreePlays.start(deal)
    best = played_out(start, lexicon)
    yield partial(BestLine, best, proven=False)
    for first in legal_moves(start.position, lexicon):
        if first.direction == "down":  # the mirror image of one across
            continue
        game = start.after(first)
        seconds = legal_moves(game.position, lexicon)
        if (most_pairs := most_pairs - len(seconds)) < 0:
            return BestLine(best, proven=False)
        for second, third_score in _with_third_scores(game, seconds, lexicon):
            if first.score + second.score + third_score > best.score:
                best = played_out(game.after(second), lexicon)
                yield partial(BestLine, best, proven=False)
            yield None
    return BestLine(best, proven=True)


def _with_third_scores(
    game: ThreePlays, seconds: Sequence[Move], lexicon: Lexicon
) -> Iterator[tuple[Move, int]]:
    """Plays of the same tiles lead to the same rack, so the engine can answer them together."""
    by_tiles = defaultdict(list)
    for move in seconds:
        by_tiles[tuple(sorted(move.tiles))].append(move)
    for moves in by_tiles.values():
        rack = rack_codes(game.after(moves[0]).position.rack, game.position.tiles)
        thirds = best_replies(game.position, moves, rack[None], lexicon)
        yield from zip(moves, thirds["score"][:, 0].tolist(), strict=True)
