"""Positions from self-play, for a player who has too few mistakes of their own to train on."""

import random
from collections.abc import Generator

from feudbot.coach.cards import Card
from feudbot.coach.mistake_cards import mistake_card
from feudbot.engine import legal_moves
from feudbot.review.analysis import BRIEF, known_turn, with_verdict
from feudbot.review.assessment import assessment_steps
from feudbot.review.mistake_kinds import SHORT
from feudbot.rules import STANDARD_BONUSES, Game, Move, Position, Rules
from feudbot.steps import unshown
from feudbot.strategy.equity import best_by_equity, equities
from feudbot.strategy.options import Options, accepted_words
from feudbot.words import Lexicon

_FIRST_TURN = 3  # before it, the board offers little to find
_FEW_TILES = 4  # the tempting move lays at most this many
_PROMISING = 14  # points of equity between the best move and the tempting one
_MOST_GAMES = 3  # a very short word list may never give a lesson


def self_played_steps(lexicon: Lexicon, seed: str, made: int) -> Generator[None, None, Card | None]:
    """Play on until a move that an ordinary player might make falls well short of the best."""
    luck = random.Random(seed)
    sure = Options(accepts=accepted_words(lexicon, common=False, sure=True))
    for _ in range(_MOST_GAMES):
        game = Game.deal(Rules(lexicon.tiles, STANDARD_BONUSES), luck)
        first, turn = luck.randrange(_FIRST_TURN, 4 * _FIRST_TURN), 0
        while game.bag and not game.over:
            yield None
            position, turn = game.position, turn + 1
            best = best_by_equity(position, lexicon, sure, 1)[0]
            tempting = _tempting(position, lexicon) if turn >= first else None
            if tempting and _can_be_found(best.move, lexicon):
                [played] = equities(position, lexicon, [tempting])
                if best.value - played.value >= _PROMISING:
                    mine = known_turn("me", position, tempting)
                    verdict = yield from unshown(assessment_steps(mine, lexicon, BRIEF))
                    judged = with_verdict(mine, verdict, lexicon)
                    card = mistake_card(judged, lexicon, made, None, None)
                    if card and _can_be_found(verdict.best.move, lexicon):
                        return card
            game = game.after(best.move, luck)
    return None


def _tempting(position: Position, lexicon: Lexicon) -> Move | None:
    """Return the highest score with a few tiles and everyday words."""
    short = (move for move in legal_moves(position, lexicon) if len(move.tiles) <= _FEW_TILES)
    everyday = accepted_words(lexicon, common=True, sure=True)
    assert everyday
    return next((move for move in short if all(map(everyday, move.words))), None)


def _can_be_found(move: Move, lexicon: Lexicon) -> bool:
    """A long word that nobody knows teaches nothing."""
    return all(len(word) <= SHORT or lexicon.is_common(word) for word in move.words)
