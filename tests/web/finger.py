"""Touches that carry their own times, so that a busy machine cannot part a double tap."""

import time

_HELD, _BETWEEN, _PAUSE = 0.03, 0.15, 0.5  # seconds


class Finger:
    def __init__(self, page):
        self.page, self._screen, self._time = page, page.context.new_cdp_session(page), 0.0

    def tap(self, *locators):
        """After a pause, one after the other, 150 ms apart."""
        locators[0].click(trial=True)  # waits for it, and scrolls to it
        self._taps([_middle(locator) for locator in locators])

    def double_tap(self, locator, apart=_BETWEEN):
        """Twice at the same place, whatever has come there by the second time."""
        locator.click(trial=True)
        x, y = _middle(locator)
        self._taps([(x, y), (x + 2, y - 2)], apart)

    def _taps(self, points, apart=_BETWEEN):
        self._time = max(time.time(), self._time) + _PAUSE
        for at, (x, y) in enumerate(points):
            if at:
                self.page.wait_for_timeout(_BETWEEN * 1000)  # for the page to change
            self._send("touchStart", [{"x": x, "y": y}], apart)
            self._send("touchEnd", [], _HELD)
        self.page.evaluate("new Promise((drawn) => requestAnimationFrame(drawn))")

    def _send(self, kind, points, later):
        self._time += later
        event = {"type": kind, "touchPoints": points, "timestamp": self._time}
        self._screen.send("Input.dispatchTouchEvent", event)


def pause(page):
    """Before a plain `tap`, which the page would else take for the second half of a double tap."""
    page.wait_for_timeout(_PAUSE * 1000)


def _middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
