"""The strategies that count points alone: `greedy` and `reply`."""

from itertools import islice

from feudbot.engine import legal_moves
from feudbot.rules import Move, Position
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.answers import answers_to, goes_out
from feudbot.strategy.noise import within_noise
from feudbot.strategy.options import Options, last_resort
from feudbot.words import Lexicon


def _top_scorers(position: Position, lexicon: Lexicon, options: Options) -> list[Move]:
    ranked = options.choices(legal_moves(position, lexicon).with_values())
    top = [move for move, _ in islice(ranked, options.k)] or [last_resort(position)]
    return sorted(dict.fromkeys([*top, *options.include]), key=lambda move: -move.score)


def by_score(position: Position, lexicon: Lexicon, options: Options) -> Advice:
    moves = _top_scorers(position, lexicon, options)
    return Advice("greedy", tuple(Candidate(move, move.score) for move in moves))


def by_reply(position: Position, lexicon: Lexicon, options: Options) -> Advice:
    """Rank the top-scoring moves by the lead they leave after the opponent's best answer."""
    moves = _top_scorers(position, lexicon, options)
    answers = dict(zip(moves, answers_to(position, moves, lexicon, options), strict=True))
    leftovers = position.tiles.total(position.unseen)
    leads = {
        move: move.score - answer.scores + 2 * leftovers * goes_out(position, move)
        for move, answer in answers.items()
    }
    moves.sort(key=lambda move: -int(leads[move].sum()))
    close = within_noise([leads[move] for move in moves])
    candidates = (
        Candidate(
            move,
            value=move.score - answers[move].mean + 2 * leftovers * goes_out(position, move),
            expected_reply=answers[move].mean,
            close_to_next=near,
            risk=answers[move].risk,
            landings=answers[move].landings,
        )
        for move, near in zip(moves, close, strict=True)
    )
    return Advice("reply", tuple(candidates))
