"""How to think: the defaults and the limits. `--help` reads them, so nothing heavy is loaded."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.strategy.opponent.model import Opponent

STRATEGIES = ("greedy", "reply", "equity", "neural", "strong")
DEFAULT_STRATEGY = "strong"
MOST_CANDIDATES = 1_000
MOST_RACKS = 100_000
MOST_REPLIES = 2_000_000  # candidates × racks
MOST_THREADS = 256
MOST_SECONDS = 24 * 3600
MOST_GAMES = 1_000_000  # in the arena


@dataclass(frozen=True)
class Thinking:
    """Thinking holds the arguments of `advise`, which explains them."""

    strategy: str = DEFAULT_STRATEGY
    k: int = 10
    n: int = 200
    seed: int = 0
    threads: int | None = None  # one for each core
    seconds: float | None = None
    common: bool = False
    effort: float = 1.0  # the share of the usual work to do, when no time is set
    sure: bool = False
    opponent: Opponent | None = None  # without one, `advise` assumes an equal and `consult` rates

    @property
    def minds_opponent(self) -> bool:
        return self.strategy in ("neural", "strong")

    def check(self) -> None:
        """Refuse now what `advise` would."""
        check_strategy(self.strategy)
        check_count("bad_candidate_count", self.k, MOST_CANDIDATES)
        check_count("bad_rack_count", self.n, MOST_RACKS)
        check_count("bad_reply_count", int(self.k) * int(self.n), MOST_REPLIES)
        if self.threads is not None:
            check_count("bad_thread_count", self.threads, MOST_THREADS)
        if self.seconds is not None and not (
            isinstance(self.seconds, Real) and 0 <= self.seconds <= MOST_SECONDS
        ):
            raise FeudbotError(Message("bad_thinking_time", most=MOST_SECONDS))
        if not isinstance(self.seed, Integral):
            raise FeudbotError(Message("bad_thinking_seed"))
        if not (isinstance(self.effort, Real) and 0 < self.effort < math.inf):
            raise FeudbotError(Message("bad_effort"))
        if not isinstance(self.opponent, Opponent | None):
            raise FeudbotError(Message("bad_opponent"))


def check_strategy(name: str) -> None:
    if name not in STRATEGIES:
        raise FeudbotError(Message("unknown_strategy", name=f"{name!r:.40}", known=STRATEGIES))


def check_count(code: str, count: object, most: int) -> None:
    if not isinstance(count, Integral) or not 1 <= int(count) <= most:
        raise FeudbotError(Message(code, most=most))
