"""Slow and obvious ways to do what the engine does, and small games to try them on."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, permutations, product

from hypothesis import strategies as st

from feudbot import Lexicon, Move, Position, legal_moves
from feudbot.errors import IllegalMoveError
from feudbot.rules import BLANK, EMPTY, Game, Rules, TileSet, judge
from feudbot.rules.board import MOST_PASSES


def plain_moves(position, lexicon):
    """Try every word on every square, with blanks in every place, and ask the judge."""
    words, size, moves = set(lexicon), position.rules.size, {}
    rack, steps = Counter(position.rack), [(0, 1), (0, -1), (1, 0), (-1, 0)]
    near = {(r + down, c + across) for r, c, _ in position.placed for down, across in steps}
    near.add(position.rules.centre)
    for word in words:
        letters = position.tiles.split(word)
        for line, start, down in product(range(size), range(size - len(letters) + 1), (0, 1)):
            squares = [
                (start + i, line) if down else (line, start + i) for i in range(len(letters))
            ]
            laid = [(*square, letter) for square, letter in zip(squares, letters, strict=True)]
            if near.isdisjoint(squares):
                continue
            new = [(r, c, letter) for r, c, letter in laid if position.board[r][c] == EMPTY]
            if any(position.board[r][c].upper() not in (EMPTY, letter) for r, c, letter in laid):
                continue
            if (Counter(letter for *_, letter in new) - rack).total() > rack[BLANK]:
                continue
            try:  # with a rack that has every letter, to spare trying blanks where no word fits
                judge(replace(position, rack=tuple(tile for *_, tile in new)), new, words)
            except IllegalMoveError:
                continue
            for count in range(rack[BLANK] + 1):
                for blanks in combinations(new, count):
                    tiles = [(r, c, t.lower() if (r, c, t) in blanks else t) for r, c, t in new]
                    with suppress(IllegalMoveError):
                        move = judge(position, tiles, words)
                        moves[move.placements] = move
    return sorted(moves.values(), key=lambda move: (-move.score, move.placements))


def plain_spread(game, lexicon, known=None):
    """What the player to move gains by the end, from trying every line."""
    known = {} if known is None else known
    racks = tuple(tuple(sorted(rack)) for rack in game.racks)
    game = replace(game, racks=racks, scores=(0, 0), last_move=())
    if game.over:
        return game.final_scores[game.player] - game.final_scores[1 - game.player]
    if game not in known:
        known[game] = max(
            move.score - plain_spread(game.after(move, random.Random(0)), lexicon, known)
            for move in [*plain_moves(game.position, lexicon), Move.passing()]
        )
    return known[game]


def plain_reaches(game, lexicon, spread):
    """Whether the player to move can gain that much. It suits larger games than `plain_spread`."""
    if game.over:
        ends = replace(game, scores=(0, 0)).final_scores
        return ends[game.player] - ends[1 - game.player] >= spread
    longest_first = sorted(legal_moves(game.position, lexicon), key=lambda move: -len(move.tiles))
    return any(
        not plain_reaches(game.after(move, random.Random(0)), lexicon, move.score - spread + 1)
        for move in [*longest_first, Move.passing()]
    )


def plain_last_draws(position, lexicon, move, known):
    """What a move gains for each order of the bag, if both players then see all the tiles."""
    gains = []
    for bag in permutations(position.unseen, position.in_bag):
        theirs = tuple(sorted((Counter(position.unseen) - Counter(bag)).elements()))
        game = Game(
            position.rules, position.board, bag, (position.rack, theirs), passes=position.passes
        )
        gains.append(move.score - plain_spread(game.after(move, random.Random(0)), lexicon, known))
    return gains


def position_with(rack, *words, language="en", bonuses=None, **more):
    """Each word is (text, row, column, "across" or "down"), in tiles of one letter."""
    board = [[EMPTY] * 15 for _ in range(15)]
    for text, row, column, direction in words:
        for at, tile in enumerate(text):
            board[row + at * (direction == "down")][column + at * (direction == "across")] = tile
    rows = ["".join(row) for row in board]
    return Position.from_dict(
        {"language": language, "board": rows, "rack": rack, "bonuses": bonuses, **more}
    )


ALPHABETS = {"en": "A E S T Q", "da": "A Å Ø S X", "es": "A C H CH LL L", "sv": "Ä Ö A Z"}


@st.composite
def small_games(draw, sizes=(5, 7, 11, 15), most_turns=5):
    """A position and its word list, in so few letters that plays are many and tangled."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    language = draw(st.sampled_from(sorted(ALPHABETS)))
    letters, size = ALPHABETS[language].split(), draw(st.sampled_from(sizes))
    lengths = [2] * 8 + [3] * 10 + [4] * 6 + [5, 5, 6, 7, 7, 8, 9, 12, 15]
    lexicon = Lexicon.from_words(["".join(rng.choices(letters, k=n)) for n in lengths], language)
    bonuses = tuple("".join(rng.choices(".....dtDT", k=size)) for _ in range(size))
    shortest = draw(st.sampled_from((2, 2, 2, 3)))
    rules = Rules(TileSet.of(language), bonuses, draw(st.sampled_from((40, 20))), shortest)
    position = Position(rules, rules.empty_board(), ())
    for _ in range(draw(st.integers(0, most_turns))):
        rack = (*rng.choices(letters, k=6), rng.choice([BLANK, *letters]))
        if moves := legal_moves(replace(position, rack=rack), lexicon):
            position = replace(position, board=position.board_with(rng.choice(moves).placements))
    blanks = draw(st.sampled_from((0, 0, 1, 2)))
    rack = rng.choices(letters, k=draw(st.sampled_from((7, 7, 7, 4, 2))) - blanks)
    return replace(position, rack=(*rack, *[BLANK] * blanks)), lexicon, letters


ENDINGS = [*product(range(1, MOST_PASSES + 1), ("transferred", "deducted"))]


def with_ending(position, limit, leftovers, passes=0):
    rules = replace(position.rules, pass_limit=limit, leftovers=leftovers)
    return replace(position, rules=rules, passes=passes)


@st.composite
def with_endings(draw, position):
    """The same position under any pass limit and leftover rule, with any passes made."""
    limit, leftovers = draw(st.sampled_from(ENDINGS))
    return with_ending(position, limit, leftovers, draw(st.integers(0, limit - 1)))


def with_unseen(position, unseen):
    """The same position in a game whose only other tiles are these."""
    tiles = position.tiles
    counts = Counter([*position.rack, *unseen])
    counts.update(tile if tile.isupper() else BLANK for *_, tile in position.placed)
    blanks = min(counts[BLANK], 2)
    tiles = replace(tiles, counts=tuple(counts[t] for t in tiles.letters), blanks=blanks)
    return replace(position, rules=replace(position.rules, tiles=tiles))


def endgame_of(position):
    racks = position.rack, position.unseen
    return Game(position.rules, position.board, (), racks, passes=position.passes)
