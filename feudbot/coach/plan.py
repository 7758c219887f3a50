"""Today's training: which cards to ask, in about five minutes however many are overdue."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, islice

from feudbot.coach.cards import CardHeading, CardKind

Test = Callable[[CardHeading], bool]

A_DAY: dict[CardKind, int] = {"mistake": 4, "word": 8}
_NEW_OF_MY_OWN: dict[CardKind, int] = {"mistake": 4, "word": 3}  # a day, at most
_SELF_PLAYED = 2  # new positions a day, at most
_SECONDS: dict[CardKind, int] = {"mistake": 50, "word": 12}
_DAY = 24 * 3600


@dataclass(frozen=True)
class Plan:
    cards: tuple[CardHeading, ...]  # to be asked, in order, though some may not be ready yet
    done: tuple[CardHeading, ...]  # answered today
    has_room: bool = False  # for another position
    is_one_game: bool = False

    @property
    def ready(self) -> list[CardHeading]:
        return [card for card in self.cards if card.is_ready]

    @property
    def minutes(self) -> int:
        return -(-sum(_SECONDS[card.kind] for card in self.cards) // 60)

    @property
    def wants_self_played(self) -> bool:
        new = [c for c in self.cards if not c.due] + [c for c in self.done if c.first == c.last]
        return self.has_room and sum(bool(c.mistake and not c.source) for c in new) < _SELF_PLAYED


def daily_plan(cards: Sequence[CardHeading], day: date, may_ask: Test) -> Plan:
    """Choose the cards that have waited longest, and fill up with new ones."""
    mistakes = _chosen("mistake", cards, day, may_ask)
    done = tuple(card for card in cards if card.last == day)
    has_room = len(mistakes) < places_left("mistake", done)
    # A word that I missed waits for another day than its position, which gives it away.
    shown = {word for card in (*mistakes, *done) if card.mistake for word in card.words}
    untold = [c for c in cards if not c.source or c.last == day or shown.isdisjoint(c.words)]
    return Plan((*mistakes, *_chosen("word", untold, day, may_ask)), done, has_room)


def places_left(kind: CardKind, done: Iterable[CardHeading]) -> int:
    return max(0, A_DAY[kind] - sum(card.kind == kind for card in done))


def _chosen(
    kind: CardKind, cards: Sequence[CardHeading], day: date, may_ask: Test
) -> list[CardHeading]:
    """One new card of my own and one new useful word go before the old, so learning goes on."""
    of_kind = [card for card in cards if card.kind == kind]
    begun = Counter(bool(card.source) for card in of_kind if card.first == day)
    # Those that were begun today keep their places in the order, so that the rest stay put.
    ranked = _by_priority(c for c in of_kind if c.source and c.first in (None, day))
    own = filter(may_ask, (card for card in ranked if card.due is None))
    mine = list(islice(own, max(0, _NEW_OF_MY_OWN[kind] - begun[True])))
    others = sorted((c for c in of_kind if not (c.source or c.due)), key=lambda c: (c.made, c.id))
    first = [] if begun[True] else mine[:1]
    if kind == "word" and not begun[False]:
        first += islice(filter(may_ask, others), 1)
    queue = dict.fromkeys(chain(first, _overdue(of_kind, day), mine, others))
    left = places_left(kind, (card for card in of_kind if card.last == day))
    return list(islice(filter(may_ask, queue), left))


def game_plan(cards: Sequence[CardHeading], day: date, may_ask: Test) -> Plan:
    """Choose all of one game's cards that are new or due, with the worst mistakes first."""
    asked = (card for card in cards if (card.due is None or card.due <= day) and may_ask(card))
    chosen = sorted(asked, key=lambda card: (-card.cost, card.made, card.id))
    done = tuple(card for card in cards if card.last == day)
    return Plan(tuple(chosen), done, is_one_game=True)


def _overdue(cards: Iterable[CardHeading], day: date) -> list[CardHeading]:
    due = (card for card in cards if card.due and card.due <= day)
    return sorted(due, key=lambda card: (card.due, card.id))


def _by_priority(new: Iterable[CardHeading]) -> list[CardHeading]:
    """Put the latest day's first, and of those the worst of each kind before the second worst."""
    worst_first = sorted(new, key=lambda card: (-card.cost, card.made, card.id))
    seen, places = Counter[object](), {}
    for card in worst_first:
        group = card.made // _DAY, card.mistake
        places[card.id] = seen[group]
        seen[group] += 1
    return sorted(worst_first, key=lambda card: (-(card.made // _DAY), places[card.id]))
