"""The strategies that count points alone: `greedy` and `reply`."""

from itertools import islice

from feudbot.engine import legal_moves
from feudbot.rules import Move, Position
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.drafts import Drafts
from feudbot.strategy.noise import within_noise
from feudbot.strategy.options import Options, last_resort
from feudbot.strategy.replies import answers_to
from feudbot.words import Lexicon

_QUICK = 5_000  # replies: these are done before a draft could be read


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


def _by_points(strategy: str, moves: list[Move]) -> Advice:
    return Advice(strategy, tuple(Candidate(move, move.score) for move in moves))


def by_score(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    yield None
    return _by_points("greedy", _top_scorers(position, lexicon, options))


def by_reply(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    """Rank the top-scoring moves by the lead they leave after the opponent's best answer."""
    moves = _top_scorers(position, lexicon, options)
    if options.k * options.n > _QUICK:
        yield lambda: _by_points("reply", moves)
    gains = [move.score + _leftovers(position, move) for move in moves]
    tried = zip(
        moves, gains, (yield from answers_to(position, moves, lexicon, options)), strict=True
    )
    ranked = sorted(tried, key=lambda trial: trial[2].mean - trial[1])
    close = within_noise([gain - answers.scores for _, gain, answers in ranked])
    candidates = (
        Candidate(
            move,
            value=gain - answers.mean,
            expected_reply=answers.mean,
            close_to_next=near,
            risk=answers.risk,
            landings=answers.landings,
        )
        for (move, gain, answers), near in zip(ranked, close, strict=True)
    )
    return Advice("reply", tuple(candidates))
