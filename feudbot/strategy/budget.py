"""How long `strong` may think: for a time, or for an amount of work that takes about that time."""

import math
import time

from feudbot.strategy.options import Options

USUAL_SECONDS = 2.0


class Budget:
    def __init__(self, options: Options) -> None:
        self.timed = options.seconds is not None
        self.seconds = (
            USUAL_SECONDS * options.effort if options.seconds is None else options.seconds
        )
        self._stop, self._start, self._worked = options.stop, time.monotonic(), 0.0

    def charge(self, seconds: float) -> None:
        """Note work, as the time that it usually takes on one core."""
        self._worked += seconds

    @property
    def spent(self) -> float:
        return time.monotonic() - self._start if self.timed else self._worked

    @property
    def left(self) -> float:
        return 0.0 if self._stop.is_set() else max(0.0, self.seconds - self.spent)

    def limits(self, seconds: float) -> tuple[float, float]:
        """Return the work and the deadline for so many seconds. One of them is infinite."""
        if self.timed:
            return math.inf, time.monotonic() + seconds
        return seconds, math.inf
