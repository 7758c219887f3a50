"""The generator of stacked plays, against trying every word on every square."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

import pytest

from feudbot.errors import IllegalMoveError
from feudbot.play.stacking import stacked_plays
from feudbot.rules import EMPTY, Position, Rules, TileSet, judge
from feudbot.words import Lexicon
from tests.play.boards import position_with

SIZE = 6


def plainly(position, lexicon):
    """The best score for each way to put letters on squares, with at least one tile covered."""
    best = {}
    for word, row, column, down in product(lexicon, range(SIZE), range(SIZE), (0, 1)):
        laid = [
            (row + at * down, column + at * (not down), letter)
            for at, letter in enumerate(position.tiles.split(word))
        ]
        if max(laid[-1][:2]) >= SIZE:
            continue
        new = tuple((r, c, t) for r, c, t in laid if position.board[r][c].upper() != t)
        if all(position.board[r][c] == EMPTY for r, c, _ in new):
            continue
        blanks = range(position.rack.count("?") + 1)
        for blank in (chosen for count in blanks for chosen in combinations(new, count)):
            tiles = [(*tile[:2], tile[2].lower()) if tile in blank else tile for tile in new]
            with suppress(IllegalMoveError):
                score = judge(position, tiles, lexicon).score
                best[new] = max(score, best.get(new, 0))
    return best


@pytest.mark.parametrize("seed", range(8))
def test_it_finds_every_stacked_play_once_and_in_order(seed):
    rng = random.Random(seed)
    language, letters = ("es", ["A", "C", "H", "CH"]) if seed % 4 == 3 else ("da", list("AESÅ"))
    words = ["".join(rng.choices(letters, k=rng.choice((2, 2, 3, 3, 4, 6)))) for _ in range(60)]
    lexicon = Lexicon.from_words(words[5:], language).changed(allow=words[:5], ban=words[-3:])
    bonuses = tuple("".join(rng.choices("....dtDT", k=SIZE)) for _ in range(SIZE))
    rules = Rules(TileSet.of(language), bonuses, stacking=True)
    rack = (*rng.choices(letters, k=4), *"?" * (seed % 3))
    tiles = [*letters, letters[0].lower()]
    laid = [(rng.randrange(SIZE), rng.randrange(SIZE), rng.choice(tiles)) for _ in range(9)]
    position = Position(rules, rules.empty_board(), rack)
    position = replace(position, board=position.board_with(laid))

    moves = list(stacked_plays(position, lexicon, lambda word: True))
    found = {tuple((r, c, t.upper()) for r, c, t in m.placements): m.score for m in moves}
    assert found == plainly(position, lexicon) != {}
    assert [move.score for move in moves] == sorted(found.values(), reverse=True)


def test_seven_tiles_earn_their_bonus_and_the_first_place():
    position = position_with("AEINRST", (7, 7, "across", "MA"))
    position = replace(position, rules=replace(position.rules, stacking=True))
    lexicon = Lexicon.from_words(["MA", "RETAINS", "TA"], "en")
    moves = list(stacked_plays(position, lexicon, lambda word: True))
    assert (moves[0].word, moves[0].score > 40, moves[-1].word) == ("RETAINS", True, "TA")
    assert {m.word for m in stacked_plays(position, lexicon, lambda word: word == "TA")} == {"TA"}
