"""From a position to advice, by any strategy."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from threading import Event

from feudbot.engine.threads import cores
from feudbot.errors import FeudbotError, IllegalMoveError
from feudbot.rules import Move, Position, judge
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.equity import by_equity
from feudbot.strategy.names import DEFAULT_STRATEGY, STRATEGIES
from feudbot.strategy.options import Options, can_swap
from feudbot.strategy.scoring import by_reply, by_score
from feudbot.strategy.strong import by_simulation
from feudbot.words import Lexicon

Strategy = Callable[[Position, Lexicon, Options], Advice]
_BY_NAME: dict[str, Strategy] = {
    "greedy": by_score,
    "reply": by_reply,
    "equity": by_equity,
    "strong": by_simulation,
}
_SECOND_THOUGHT = 0.25  # the share of the budget for finding a sure move


def strategy_named(name: str) -> Strategy:
    if name not in STRATEGIES:
        raise FeudbotError(f"{name!r:.40} is not a strategy: use one of {', '.join(STRATEGIES)}.")
    return _BY_NAME[name]


def _judged(position: Position, move: Move) -> Move:
    if move.kind == "play":
        return judge(position, move.placements)
    if move.kind == "swap" and (
        not can_swap(position) or Counter(move.tiles) - Counter(position.rack)
    ):
        raise IllegalMoveError(f"The rack and the bag do not allow the move: {move}.")
    return move


def advise(
    position: Position,
    lexicon: Lexicon,
    strategy: str = DEFAULT_STRATEGY,
    k: int = 10,
    n: int = 200,
    seed: int = 0,
    threads: int | None = None,
    seconds: float | None = None,
    *,
    effort: float = 1.0,
    common: bool = False,
    include: Iterable[Move] = (),
    stop: Event | None = None,
) -> Advice:
    """The `k` best moves, each tried against `n` of the opponent's possible racks.

    `strong` thinks for `seconds`, or else does a fixed amount of work, which `effort` scales.
    Unless `seconds` is given, a seed gives the same advice on any number of threads.
    `common` keeps my moves to everyday words. The moves in `include` are always candidates,
    even with words that the list lacks. Setting `stop` cuts the thinking short.
    """
    choose, accepts = strategy_named(strategy), lexicon.is_common if common else None
    threads = cores() if threads is None else threads
    include = tuple(_judged(position, move) for move in include)
    options = Options(k, n, seed, threads, seconds, effort, accepts, include, stop=stop or Event())

    def flagged(advice: Advice) -> tuple[Candidate, ...]:
        return tuple(
            replace(
                candidate,
                kept=position.rack_without(candidate.move.tiles),
                unsure=tuple(word for word in candidate.move.words if not lexicon.is_sure(word)),
            )
            for candidate in advice.candidates
        )

    advice = choose(position, lexicon, options)
    candidates = flagged(advice)
    if not candidates[0].unsure:
        return replace(advice, candidates=candidates)
    sure = [candidate for candidate in candidates if not candidate.unsure]
    if not sure:
        options = replace(
            options,
            accepts=lambda word: lexicon.is_sure(word) and (not accepts or accepts(word)),
            include=(),
            seconds=seconds and seconds * _SECOND_THOUGHT,
            effort=effort * _SECOND_THOUGHT,
        )
        sure = list(flagged(choose(position, lexicon, options)))
    return replace(advice, candidates=candidates, best_sure=sure[0])
