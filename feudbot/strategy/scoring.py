"""The strategies that count points alone: `greedy` and `reply`."""

from collections.abc import Iterable
from itertools import islice

from feudbot.engine import legal_moves
from feudbot.rules import Move, Position
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.drafts import Drafts
from feudbot.strategy.noise import CONFIDENCE, gap, within_noise
from feudbot.strategy.options import Options, last_resort
from feudbot.strategy.replies import answers_to
from feudbot.words import Lexicon

_QUICK = 5_000  # so few replies take too little time for a draft to be worth showing


def _top_scorers(position: Position, lexicon: Lexicon, options: Options) -> list[Move]:
    ranked = options.choices(legal_moves(position, lexicon).with_values())
    top = [move for move, _ in islice(ranked, options.k)] or [last_resort(position)]
    return sorted(dict.fromkeys([*top, *options.include]), key=lambda move: -move.score)


def _leftovers(position: Position, move: Move) -> int:
    """What the tiles left on known racks add to my lead, if the move ends the game."""
    if position.in_bag or not position.ends_game(move):
        return 0
    theirs = position.tiles.total(position.unseen)
    if position.goes_out(move):
        return position.rules.going_out_factor * theirs
    return theirs - position.tiles.total(position.rack)


def _by_points(moves: Iterable[Move]) -> tuple[Candidate, ...]:
    return tuple(Candidate(move, move.score, noise=0.0) for move in moves)


def by_score(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    yield None
    moves = _top_scorers(position, lexicon, options)
    return Advice("greedy", _by_points(moves), unranked=_by_points(options.unranked))


def by_reply(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    """Rank the top-scoring moves by the lead they leave after the opponent's best answer."""
    moves = _top_scorers(position, lexicon, options)
    if options.k * options.n > _QUICK:
        yield lambda: Advice("reply", _by_points(moves))
    tried = [*moves, *(move for move in options.unranked if move not in moves)]
    answers = yield from answers_to(position, tried, lexicon, options)
    gains = [move.score + _leftovers(position, move) for move in tried]
    nets = [gain - answer.scores for gain, answer in zip(gains, answers, strict=True)]
    ranked = sorted(range(len(moves)), key=lambda at: answers[at].mean - gains[at])

    def candidate(at: int, near: bool | None = None) -> Candidate:
        return Candidate(
            tried[at],
            value=gains[at] - answers[at].mean,
            expected_reply=answers[at].mean,
            close_to_next=near,
            risk=answers[at].risk,
            landings=answers[at].landings,
            blocks=answers[at].blocks,
            noise=CONFIDENCE * gap(nets[ranked[0]], nets[at])[1],
        )

    candidates = tuple(map(candidate, ranked, within_noise([nets[at] for at in ranked])))
    return Advice(
        "reply", candidates, unranked=tuple(map(candidate, range(len(moves), len(tried))))
    )
