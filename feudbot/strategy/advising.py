"""From a position to advice, by any strategy."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from threading import Event

from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.rules import Move, Position, judge, spell
from feudbot.steps import Steps, finish, shown_as, unshown
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.drafts import Drafts, paced
from feudbot.strategy.equity import by_equity, landmarks
from feudbot.strategy.neural import by_network
from feudbot.strategy.opponent.model import Opponent
from feudbot.strategy.options import Options, accepted_words
from feudbot.strategy.scoring import by_reply, by_score
from feudbot.strategy.strong import by_simulation
from feudbot.strategy.thinking import Thinking, check_strategy
from feudbot.words import Lexicon

Strategy = Callable[[Position, Lexicon, Options], Drafts[Advice]]
_BY_NAME: dict[str, Strategy] = {
    "greedy": by_score,
    "reply": by_reply,
    "equity": by_equity,
    "neural": by_network,
    "strong": by_simulation,
}
_SECOND_THOUGHT = 0.25  # the share of the budget for finding a sure move


def strategy_named(name: str) -> Strategy:
    check_strategy(name)
    return _BY_NAME[name]


def _judged(position: Position, move: Move) -> Move:
    if move.kind == "play":
        return judge(position.without_stacking(), move.placements)
    if move.kind == "swap" and (
        not position.can_swap or Counter(move.tiles) - Counter(position.rack)
    ):
        raise IllegalMoveError(Message("included_swap_impossible", tiles=spell(move.tiles)))
    return move if move.kind == "swap" else Move.passing()


def _marked(position: Position, trusts: Callable[[str], bool], candidate: Candidate) -> Candidate:
    """Fill in `kept` and `unsure`. As a closure, its cycle would keep the word index alive."""
    return replace(
        candidate,
        kept=position.leave_of(candidate.move),
        unsure=tuple(word for word in candidate.move.words if not trusts(word)),
        instead_of=candidate.instead_of and _marked(position, trusts, candidate.instead_of),
    )


def _best_swap(listed: Iterable[Candidate], valued: Iterable[Candidate]) -> Candidate | None:
    by_value = sorted(valued, key=lambda candidate: -candidate.value)
    return next((c for c in (*listed, *by_value) if c.move.kind == "swap"), None)


def advise(
    position: Position,
    lexicon: Lexicon,
    strategy: str = Thinking.strategy,
    k: int = Thinking.k,
    n: int = Thinking.n,
    seed: int = Thinking.seed,
    threads: int | None = Thinking.threads,
    seconds: float | None = Thinking.seconds,
    *,
    effort: float = Thinking.effort,
    common: bool = Thinking.common,
    sure: bool = Thinking.sure,
    include: Iterable[Move] = (),
    stop: Event | None = None,
    opponent: Opponent | None = None,
) -> Advice:
    """Return the `k` best moves, each tried against `n` of the opponent's possible racks.

    `strong` thinks for `seconds`, or else does a fixed amount of work, which `effort` scales.
    Unless `seconds` is given, a seed gives the same advice on any number of threads.
    `common` keeps my moves to everyday words, and `sure` to those that the app will not reject.
    The moves in `include` are always candidates, even with words that the list lacks.
    Setting `stop` cuts the thinking short.
    `opponent`, from `rate_opponent`, is whom `neural` and `strong` assume in place of an equal.
    """
    thinking = Thinking(strategy, k, n, seed, threads, seconds, common, effort, sure, opponent)
    return finish(advice_steps(position, lexicon, thinking, include=include, stop=stop))


def advice_steps(
    position: Position,
    lexicon: Lexicon,
    thinking: Thinking,
    *,
    include: Iterable[Move] = (),
    stop: Event | None = None,
    rate: Iterable[Move] | None = None,
) -> Steps[Advice]:
    """Do the work of `advise` in steps. Work that fits in one step may end without yielding.

    `rate` asks for `yours`, and even if it is empty for `top_scorer` and `best_swap`. A rated move
    is a candidate only by its rank, and only if it could have been advised.
    """
    choose = strategy_named(thinking.strategy)
    include = tuple(_judged(position, move) for move in include)
    trusts = cache(lexicon.is_sure)
    accepts = accepted_words(lexicon, common=thinking.common, sure=thinking.sure)
    options = Options(
        **vars(thinking), accepts=accepts, trusts=trusts, include=include, stop=stop or Event()
    )

    rated = tuple(_judged(position, move) for move in rate or ())
    wondered = () if rate is None else landmarks(position, lexicon, options)
    # An endgame's line is that of the search's own move, so there no other can take its place.
    may_lead = position.in_bag > 0 or thinking.strategy != "strong"
    rivals = (m for m in rated if options.allows(m) and all(word in lexicon for word in m.words))
    asking = replace(
        options,
        include=(*include, *(rivals if may_lead else ())),
        unranked=tuple(dict.fromkeys((*wondered, *rated))),
    )

    marked = partial(_marked, position, trusts)

    def flagged(advice: Advice) -> Advice:
        shown = options.shown(advice.candidates) if rated else advice.candidates
        return replace(advice, candidates=tuple(map(marked, shown)))

    found = yield from shown_as(paced(choose(position, lexicon, asking)), flagged)
    advice = replace(flagged(found), unranked=())
    if rate is not None:
        valued = {c.move: marked(c) for c in (*found.unranked, *found.candidates)}
        usual = [*advice.candidates, *(valued[move] for move in wondered)]
        yours = tuple(valued[move] for move in rated)
        advice = replace(
            advice,
            yours=yours,
            top_scorer=max(usual, key=lambda candidate: candidate.move.score),
            best_swap=_best_swap(advice.candidates, [*usual, *yours]),
        )
    if not advice.candidates[0].unsure:
        return advice
    sure = next((candidate for candidate in advice.candidates if not candidate.unsure), None)
    if not sure:
        yield advice
        accepts = accepted_words(lexicon, common=thinking.common, sure=True)
        options = replace(options.scaled(_SECOND_THOUGHT), accepts=accepts, include=())
        second = yield from unshown(paced(choose(position, lexicon, options)))
        sure = flagged(second).candidates[0]
    return replace(advice, best_sure=sure)
