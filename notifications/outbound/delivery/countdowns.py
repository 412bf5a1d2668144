"""Timers that are nearly always cancelled. They share a thread, since starting one is costly."""

import threading
import time
from collections.abc import Callable

Action = Callable[[], object]


class Countdowns:
    """Calls each action so many seconds after it was started. Its thread ends when none is left."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._lock = threading.Lock()
        self._due: dict[Action, float] = {}  # the earliest first
        self._has_thread = False

    def start(self, action: Action) -> None:
        with self._lock:
            self._due[action] = time.monotonic() + self.seconds
            if not self._has_thread:
                threading.Thread(target=self._run, daemon=True).start()
                self._has_thread = True

    def cancel(self, action: Action) -> bool:
        """Whether that was in time."""
        with self._lock:
            return self._due.pop(action, None) is not None

    def _run(self) -> None:
        while earliest := self._earliest():
            action, due = earliest
            time.sleep(max(due - time.monotonic(), 0))
            with self._lock:
                if self._due.get(action) == due:
                    del self._due[action]
                    threading.Thread(target=action, daemon=True).start()

    def _earliest(self) -> tuple[Action, float] | None:
        with self._lock:
            self._has_thread = bool(self._due)
            return next(iter(self._due.items()), None)
