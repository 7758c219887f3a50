"""Today's training: which cards to ask, in about five minutes however many are overdue."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, islice

from feudbot.coach.cards import CardHeading, CardKind

A_DAY: dict[CardKind, int] = {"mistake": 4, "word": 8}
SELF_PLAYED_A_DAY = 2  # new ones
_SECONDS: dict[CardKind, int] = {"mistake": 50, "word": 12}
_DAY = 24 * 3600


@dataclass(frozen=True)
class Plan:
    cards: tuple[CardHeading, ...]  # to be asked, in order, though some may not be ready yet
    done: tuple[CardHeading, ...]  # answered today
    room: dict[CardKind, int]  # how many more of each kind the day could take

    @property
    def ready(self) -> list[CardHeading]:
        return [card for card in self.cards if card.is_ready]

    @property
    def minutes(self) -> int:
        return -(-sum(_SECONDS[card.kind] for card in self.cards) // 60)

    @property
    def wants_self_played(self) -> bool:
        new = (c for c in (*self.cards, *self.done) if c.mistake and c.first == c.last)
        return self.room["mistake"] > 0 and sum(not c.source for c in new) < SELF_PLAYED_A_DAY


def daily_plan(
    cards: Sequence[CardHeading], day: date, may_ask: Callable[[CardHeading], bool]
) -> Plan:
    """Choose the cards that have waited longest, and fill up with new ones.

    One place of each kind goes to a new card from the player's own games, so that the latest
    mistakes do not queue behind every old card.
    """
    done, chosen, room = [card for card in cards if card.last == day], [], {}
    for kind, most in A_DAY.items():
        of_kind = [card for card in cards if card.kind == kind]
        left = max(0, most - sum(card.kind == kind for card in done))
        new = _by_priority(card for card in of_kind if card.due is None)
        has_had_one = any(card.source and card.first == day for card in of_kind)
        own = () if has_had_one else islice(filter(may_ask, (c for c in new if c.source)), 1)
        queue = dict.fromkeys(chain(own, _overdue(of_kind, day), new))
        picked = list(islice(filter(may_ask, queue), left))
        chosen += picked
        room[kind] = left - len(picked)
    return Plan(tuple(chosen), tuple(done), room)


def game_plan(
    cards: Sequence[CardHeading], day: date, may_ask: Callable[[CardHeading], bool]
) -> Plan:
    """Choose all of one game's cards that are new or due, with the worst mistakes first."""
    asked = (card for card in cards if (card.due is None or card.due <= day) and may_ask(card))
    chosen = sorted(asked, key=lambda card: (-card.cost, card.made, card.id))
    done = tuple(card for card in cards if card.last == day)
    return Plan(tuple(chosen), done, dict.fromkeys(A_DAY, 0))


def _overdue(cards: Iterable[CardHeading], day: date) -> list[CardHeading]:
    due = (card for card in cards if card.due and card.due <= day)
    return sorted(due, key=lambda card: (card.due, card.id))


def _by_priority(new: Iterable[CardHeading]) -> list[CardHeading]:
    """The player's own come first: the latest day's, and of those the worst of each kind."""
    worst_first = sorted(new, key=lambda card: (-card.cost, card.made, card.id))
    seen, places = Counter[object](), {}
    for card in worst_first:
        group = card.made // _DAY, card.mistake
        places[card.id] = seen[group]
        seen[group] += 1
    own = (card for card in worst_first if card.source)
    by_day = sorted(own, key=lambda card: (-(card.made // _DAY), places[card.id]))
    return by_day + sorted((c for c in worst_first if not c.source), key=lambda c: (c.made, c.id))
