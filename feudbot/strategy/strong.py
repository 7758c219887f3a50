"""`strong`: simulation while there are tiles to draw, and search when there are none."""

from collections.abc import Generator, Sequence
from dataclasses import replace

from feudbot.engine import Lookahead
from feudbot.rules import Move, Position
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.drafts import Drafts, drafting
from feudbot.strategy.endgame import passing
from feudbot.strategy.endgame.pre_endgame import met_every_draw, search_draws, search_pays
from feudbot.strategy.endgame.solving import by_search
from feudbot.strategy.endgame.traps import with_traps
from feudbot.strategy.equity import best_by_equity, by_equity, equities, landmarks
from feudbot.strategy.near_tie import sure_first
from feudbot.strategy.neural import FEWEST_JUDGED, best_first, judged
from feudbot.strategy.options import Options
from feudbot.strategy.replies import answers_to
from feudbot.strategy.simulation import rating
from feudbot.strategy.simulation.inference import holdings, infer
from feudbot.strategy.simulation.ordering import in_order
from feudbot.strategy.simulation.race import Simulation
from feudbot.strategy.simulation.trials import Trial, ranked, so_far
from feudbot.words import Lexicon

_FEWEST_TRIED = 15


def by_simulation(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    if not position.rack or not position.unseen:  # the game is over
        return replace((yield from by_equity(position, lexicon, options)), strategy="strong")
    if position.in_bag:
        candidates, must_try = _entrants(position, lexicon, options)
        yield lambda: _draft(position, options, sure_first(candidates, options))
        options = replace(options, inference=infer(position, lexicon, options))
        candidates = judged(position, lexicon, candidates, options.opponent)
        candidates = _shortlist(candidates, must_try, options)
        advice = yield from _simulate(position, lexicon, options, candidates)
    else:
        advice = yield from _search(position, lexicon, options)
    if not options.explain:
        return advice
    yield lambda: advice
    valued, count = (*advice.candidates, *advice.unranked), len(advice.candidates)
    answers = yield from answers_to(position, [c.move for c in valued], lexicon, options)
    # An endgame's points are those against best play, whoever the opponent is.
    share = options.opponent.share if options.opponent and position.in_bag else 1
    explained = tuple(
        replace(
            candidate,
            expected_reply=answer.mean * share,
            risk=answer.risk,
            landings=answer.landings,
            blocks=answer.blocks,
        )
        for candidate, answer in zip(valued, answers, strict=True)
    )
    # Tiles that are kept when the game ends are never played.
    explained = tuple(
        replace(c, leave_value=None) if position.ends_game(c.move) else c for c in explained
    )
    likely = holdings(position, options.inference) if options.inference else ()
    return replace(
        advice, candidates=explained[:count], unranked=explained[count:], holdings=likely
    )


def _search(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    wider = replace(options, include=(*options.include, *options.unranked))
    advice = yield from by_search(position, lexicon, wider)

    def has_place(c: Candidate) -> bool:
        if c.move in options.include or c.move not in options.unranked:
            return True
        is_listed = all(word in lexicon for word in c.move.words)
        return is_listed and options.allows(c.move) and c.value <= advice.candidates[0].value

    shown = options.shown(filter(has_place, advice.candidates))
    advice = replace(
        advice, candidates=shown, unranked=_unranked(advice.candidates, shown, options)
    )
    return (yield from with_traps(position, lexicon, options, advice))


def _draft(position: Position, options: Options, order: list[Candidate]) -> Advice:
    return Advice("strong", options.shown(in_order(passing.settled(position, order), options)))


def _simulate(
    position: Position, lexicon: Lexicon, options: Options, candidates: list[Candidate]
) -> Drafts[Advice]:
    is_searched = search_pays(position, options)
    trials = [Trial(candidate, sure=options.is_sure(candidate.move)) for candidate in candidates]
    yield None
    if is_searched:
        Lookahead.compile()
    simulation = Simulation(position, lexicon, options)
    race = search_draws(simulation, trials) if is_searched else simulation.race(trials)
    finalists = yield from drafting(race, lambda _: _draft(position, options, so_far(trials, True)))
    noisy = not (is_searched and met_every_draw(position, finalists[0]))
    order = ranked(finalists, [trial for trial in trials if trial not in finalists], noisy)
    order = passing.settled(position, order, is_searched)
    known = {order[0].move, *(trial.candidate.move for trial in finalists)}
    order, outsiders = yield from _with_asked(simulation, order, known, is_searched)
    order = in_order(order, options)
    listed = options.shown(order)
    return Advice("strong", listed, unranked=_unranked([*order, *outsiders], listed, options))


def _entrants(
    position: Position, lexicon: Lexicon, options: Options
) -> tuple[list[Candidate], tuple[Move, ...]]:
    """Return the best by equity, and the moves that must be tried however poor they seem."""
    passes = passing.worth_a_try(position, search_pays(position, options))
    wondered = landmarks(position, lexicon, options)
    wondered = tuple(m for m in wondered if m.kind == "play" or not passing.end_is_near(position))
    wider = replace(options, include=(*passes, *wondered))
    found = best_by_equity(position, lexicon, wider, max(options.k, FEWEST_JUDGED))
    if any(candidate.move.kind == "play" for candidate in found):
        found = [c for c in found if c.move in passes or not passing.is_reckless(position, c.move)]
    return found, wider.include


def _shortlist(
    candidates: list[Candidate], must_try: tuple[Move, ...], options: Options
) -> list[Candidate]:
    """The best by the network, with the best sure move wherever it stands."""
    order, count = best_first(candidates), max(options.k, _FEWEST_TRIED)
    sure = next((c for c in order if options.is_sure(c.move)), None)
    return [c for at, c in enumerate(order) if at < count or c.move in must_try or c is sure]


def _with_asked(
    simulation: Simulation, order: list[Candidate], known: set[Move], is_searched: bool
) -> Generator[None, None, tuple[list[Candidate], list[Candidate]]]:
    """Rate the moves that were asked about. Return the new order, and the unranked moves.

    The `known` were finalists, and so have been measured as well as the best.
    """
    position, options = simulation.position, simulation.options
    rows = {candidate.move: candidate for candidate in order}
    moves = [m for m in options.include if m not in known]
    moves += [m for m in options.unranked if m not in rows]
    if not moves:
        return order, []
    asked = [rows.get(c.move, c) for c in equities(position, simulation.lexicon, moves)]
    rate = rating.by_searching if is_searched else rating.by_sampling
    rated = yield from rate(simulation, order[0], asked)
    rows |= {c.move: c for c, _ in rated if c.move in options.include}
    order, outsiders = list(rows.values()), [c for c, _ in rated if c.move not in rows]
    better = [c for c, wins in rated if wins and c.move in rows]
    if better := [c for c in better if not passing.is_reckless(position, c.move)]:
        order = rating.led_by(max(better, key=lambda c: (c.win_chance or 0, c.value)), order)
    return order, outsiders


def _unranked(
    valued: Sequence[Candidate], shown: Sequence[Candidate], options: Options
) -> tuple[Candidate, ...]:
    return tuple(c for c in valued if c.move in options.unranked and c not in shown)
