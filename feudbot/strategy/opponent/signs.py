"""The figures by which a play, or a board, tells how good the opponent is."""

import math
from dataclasses import replace

import numpy as np

from feudbot.engine import hindsight
from feudbot.rules import BLANK, RACK_SIZE, Move, Position, words_on
from feudbot.strategy.learned import leaves_for
from feudbot.words import Lexicon

SHORT = 3  # letters: people learn the rare words up to this length for the game's sake
_RACKS = 32  # guesses at the rest of their rack
_USUAL_SCORE, _MOST_SCORE = 30, 70
_LONG = 8  # letters


def signs_of_play(before: Position, play: Move, lexicon: Lexicon) -> list[float] | None:
    """Return None for a play that says nothing. Any rack in `before` is ignored."""
    pool = list(replace(before, rack=()).unseen)
    in_bag, laid = len(pool) - 2 * RACK_SIZE, len(play.tiles)
    if in_bag < 1 or play.kind != "play" or before.rules.stacking:
        return None
    for tile in play.tiles:
        if tile not in pool:  # a misreading
            return None
        pool.remove(tile)
    played, rest = ([before.tiles.code(tile) for tile in tiles] for tiles in (play.tiles, pool))
    drawn = np.random.default_rng(0).permuted(np.tile(np.array(rest, np.int8), (_RACKS, 1)), axis=1)
    racks = np.hstack(
        [np.tile(np.array(played, np.int8), (_RACKS, 1)), drawn[:, : RACK_SIZE - laid]]
    )
    needed, _ = hindsight(before, lexicon, racks, laid, in_bag, leaves_for(lexicon.language))
    # With the rack that excuses the play best, a good player has given up next to nothing.
    given_up = np.sort(np.maximum(needed.astype(float) - play.score, 0))
    rare = [word for word in play.words if not lexicon.is_common(word)]
    return [
        1,
        given_up[0] < 1,
        math.log1p(given_up[0]),
        math.log1p(given_up[_RACKS // 4]),
        math.log1p(given_up[_RACKS // 2]),
        min(play.score, _MOST_SCORE) / _USUAL_SCORE,
        laid / 4,
        laid == RACK_SIZE,
        len(play.word) >= _LONG,
        BLANK in play.tiles and laid < RACK_SIZE,
        any(len(word) <= SHORT for word in rare),
        any(len(word) > SHORT for word in rare),
        len(play.words) > 1,
    ]


def signs_of_board(position: Position, lexicon: Lexicon) -> list[float]:
    """The words are both players', so many rare ones say less than few do."""
    words = [word for word, _ in words_on(position)]
    rare = [word for word in words if not lexicon.is_common(word)]
    tiles, is_scored = len(position.placed), position.scores is not None
    mine, theirs = position.scores or (0, 0)
    counts = [tiles / 10, len(words) / 10, sum(len(word) <= SHORT for word in rare) / 3]
    counts.append(sum(len(word) > SHORT for word in rare) / 3)
    # Scores beyond any game's are taken for a misreading.
    scores = [min(max(score, 0), 10 * tiles) / 100 for score in (mine, theirs)]
    return [*(c * is_scored for c in (*counts, *scores)), *(c * (not is_scored) for c in counts)]
