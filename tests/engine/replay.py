"""A playout made again as a `Game`, from what its log tells of each turn."""

import random
from collections import Counter
from dataclasses import replace

from feudbot import Move, legal_moves
from feudbot.rules import RACK_SIZE, Game


def replayed(position, lexicon, deals, outcomes, is_right, at=0, first=None):
    """The game after one deal's logged turns, or None if no legal moves make such turns.

    The log has no squares, so it tries each move with the right score and tiles. A game in which
    `is_right(position, turn)` fails for a turn is given up.
    """
    tiles, log = position.tiles, outcomes.log

    def named(codes):
        return tuple(tiles.tile(code) for code in codes.tolist() if code >= 0)

    def from_turn(turn, game, seed):
        if turn == min(outcomes.turns[at], log.score.shape[1]):
            return game
        if game.over or len(game.bag) != log.in_bag[at, turn] or not is_right(game.position, turn):
            return None
        kept = Counter(named(log.kept[at, turn]))
        for move in _moves_keeping(game.position, lexicon, kept, log.score[at, turn]):
            if end := from_turn(turn + 1, *_after(game, move, seed)):
                return end
        return None

    unseen = named(deals.unseen[at])
    bag, mine = unseen[RACK_SIZE:][::-1], position.rack
    if not mine:
        mine, bag = bag[:RACK_SIZE], bag[RACK_SIZE:]
    racks = mine, unseen[:RACK_SIZE]
    start = Game(position.rules, position.board, bag, racks, passes=position.passes)
    seed = int(deals.seeds[at])
    return from_turn(1, *_after(start, first, seed)) if first else from_turn(0, start, seed)


def _moves_keeping(position, lexicon, kept, score):
    rack, tiles = Counter(position.rack), position.tiles
    if not kept <= rack:
        return
    used = rack - kept
    if not score and not used:
        yield Move.passing()
    elif not score and position.can_swap:  # in the kernel's order
        order = sorted(used.elements(), key=lambda tile: (-tiles.value(tile), -tiles.code(tile)))
        yield replace(Move.swap(order), tiles=tuple(order))
    for move in legal_moves(position, lexicon):
        if move.score < score:
            return
        if move.score == score and Counter(move.tiles) == used:
            yield move


def _after(game, move, seed):
    """With the kernel's draws: it fills even a short rack, and has its own luck for a swap."""
    racks, rack = list(game.racks), game.position.rack_without(move.tiles)
    drawn = RACK_SIZE - len(rack)
    racks[game.player], bag = rack + game.bag[:drawn], list(game.bag[drawn:][::-1])
    for tile in move.tiles if move.kind == "swap" else ():
        seed = (seed * 1103515245 + 12345) % 2**31
        bag.append(tile)
        place = seed * len(bag) >> 31
        bag[-1], bag[place] = bag[place], tile
    after = game.after(move, random.Random(0))
    return replace(after, racks=tuple(racks), bag=tuple(bag[::-1])), seed
