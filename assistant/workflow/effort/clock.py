"""Active time, keys and clicks."""

from assistant.model.effort import Spent

LONGEST_PAUSE = 120  # seconds with no key, click or scroll; more is a break, and none of it counts


class Stopwatch:
    """It runs from each sign of life to the next. Times are in seconds."""

    def __init__(self) -> None:
        self.keys = self.clicks = self._breaks = 0
        self._seconds = 0.0
        self._last: float | None = None

    def tick(self, now: float) -> None:
        if self._last is not None:
            if now - self._last > LONGEST_PAUSE:
                self._breaks += 1
            else:
                self._seconds += max(now - self._last, 0)  # the clock may have been set back
        self._last = now

    def stop(self, now: float) -> None:
        self.tick(now)
        self._last = None

    def take(self, now: float) -> Spent:
        """All since the last time. If it is running, it runs on."""
        if self._last is not None:
            self.tick(now)
        spent = Spent(self._seconds, self.keys, self.clicks, self._breaks)
        self._seconds, self.keys, self.clicks, self._breaks = 0.0, 0, 0, 0
        return spent
