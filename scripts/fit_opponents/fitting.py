"""From games against the simulated people to the model's figures."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from scripts.fit_opponents.people import PEOPLE, Person, Played, family

Numbers = NDArray[Any]
_RIDGE = 1.0
_HELD_OUT = 4  # one round of games in so many
_FULL_BAG = 90


def fit(games: Sequence[Played], say: Callable[[str], None]) -> dict[str, Any]:
    people, (handicaps, last_turns) = family(), _handicaps(games)
    handicaps[[person.is_expert for person in people]] = 0  # they are feudbot itself
    scores = [
        np.array([s for g in games if g.person == p for s in g.scores]) for p in range(PEOPLE)
    ]
    held_out = [game for at, game in enumerate(games) if at // PEOPLE % _HELD_OUT == 0]
    others = [game for at, game in enumerate(games) if at // PEOPLE % _HELD_OUT]
    trust = _trust(_evidence(others, "plays"), held_out, handicaps, say)
    return {
        "format": 1,
        "games": len(games),
        # A row for each person: `Opponent`'s handicap, share and rare words.
        "people": list(map(_figures, people, handicaps, scores)),
        # A row for each person: weights on the signs, which add up to a log-likelihood.
        "plays": (trust * _evidence(games, "plays")).round(3).tolist(),
        "boards": _evidence(games, "boards").round(3).tolist(),
        # The turns after the bag has emptied give away as much as those that draw so many tiles.
        "last_turns": last_turns,
        "usual_reply": round(np.concatenate(scores)[:, 1].mean(), 1),
    }


def _figures(person: Person, handicap: float, scores: Numbers) -> list[float]:
    share = 1 if person.is_expert else min(1, scores[:, 0].mean() / scores[:, 1].mean())
    rare_words = (person.short_words + person.long_words) / 2
    return [max(0, round(handicap)), round(share, 2), round(rare_words, 2)]


def _handicaps(games: Sequence[Played]) -> tuple[Numbers, int]:
    """What the network did not expect is the handicap, times the share of the game still to go."""
    rows = [(g.person, f.in_bag, g.lead - f.lead) for g in games for f in g.forecasts]
    person, bag, missed = np.array(rows).T
    person = person.astype(int)

    def fitted(last_turns: int) -> tuple[float, int, Numbers]:
        to_go = (bag + last_turns) / (_FULL_BAG + last_turns)
        handicaps = np.bincount(person, missed * to_go) / np.bincount(person, to_go**2)
        errors = (missed - handicaps[person] * to_go) ** 2 / (bag + 10)  # late turns vary less
        return float(errors.sum()), last_turns, handicaps

    _, last_turns, handicaps = min(map(fitted, range(1, 30)))
    return handicaps, last_turns


def _evidence(games: Sequence[Played], name: str) -> Numbers:
    """Fit a softmax over the people, with each of them given the same weight in all."""
    signs = np.array([row for game in games for row in getattr(game, name)], float)
    people = np.array([game.person for game in games for _ in getattr(game, name)])
    weights, truth = len(people) / PEOPLE / np.bincount(people)[people], np.eye(PEOPLE)[people]

    def loss(flat: Numbers) -> tuple[float, Numbers]:
        logs = special.log_softmax(signs @ flat.reshape(PEOPLE, -1).T, axis=1)
        slopes = ((np.exp(logs) - truth) * weights[:, None]).T @ signs
        fit = -float((logs * truth).sum(axis=1) @ weights)
        return fit + _RIDGE * float(flat @ flat), slopes.ravel() + 2 * _RIDGE * flat

    start = np.zeros(PEOPLE * signs.shape[1])
    found: Numbers = optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x
    return found.reshape(PEOPLE, -1)


def _trust(
    evidence: Numbers, held_out: Sequence[Played], handicaps: Numbers, say: Callable[[str], None]
) -> float:
    """One game's plays are not independent, so find how much of their evidence to count."""
    people = [game.person for game in held_out]

    def logs(plays: int) -> Numbers:
        summed: Numbers = np.array([np.sum(game.plays[:plays], axis=0) for game in held_out])
        return np.asarray(summed @ evidence.T)

    def loss(trust: float) -> float:
        return -float(
            special.log_softmax(trust * logs(99), axis=1)[range(len(people)), people].sum()
        )

    trust = float(optimize.minimize_scalar(loss, bounds=(0, 1)).x)
    say(f"Without plays, the handicap is off by {handicaps.std():.0f}")
    for plays in (1, 3, 6, 12):
        chances = special.softmax(trust * logs(plays), axis=1)
        mean = chances @ handicaps
        doubt, error = (
            (chances @ handicaps**2 - mean**2).mean(),
            ((mean - handicaps[people]) ** 2).mean(),
        )
        say(f"After {plays}, by {error**0.5:.0f}, where the stated doubt is {doubt**0.5:.0f}")
    return trust
