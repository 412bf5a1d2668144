"""For tests in one process: commits that take effect, races, and a clock that a test turns."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
import time_machine
from django.db import connection, transaction
from django.db.models import Min
from django.utils import timezone

from games.errors import Conflict, NotFound
from games.models import Game, Pulse
from games.services.jobs import sweep


@pytest.fixture
def commits(db, monkeypatch):
    """The quick `db` fixture, but on-commit hooks (and so tasks) run as after a real commit."""
    leave, defer = transaction.Atomic.__exit__, connection.on_commit

    def run_hooks():
        if all(block._from_testcase for block in connection.atomic_blocks):
            hooks, connection.run_on_commit = connection.run_on_commit, []
            for _savepoints, hook, _robust in hooks:
                hook()

    def leave_and_run(block, *error):
        leave(block, *error)
        if not block._from_testcase:
            run_hooks()

    def defer_or_run(hook, robust=False):
        defer(hook, robust)
        run_hooks()

    monkeypatch.setattr(transaction.Atomic, "__exit__", leave_and_run)
    monkeypatch.setattr(connection, "on_commit", defer_or_run)


def together(*actions):
    """Whether each, on a connection of its own, was carried out or came too late."""
    start = Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            start.wait()
            action()
        except (Conflict, NotFound):
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))


class Clock:
    START = datetime(2027, 1, 11, 12, tzinfo=UTC)  # a Monday

    def __init__(self, traveller):
        self._traveller = traveller

    @property
    def now(self):
        return timezone.now()

    def run(self, **span):
        """Let time pass with the server up, sweeping whenever a game is due and at the end."""
        self.run_until(self.now + timedelta(**span))

    def run_until(self, end):
        while self.now < end:
            alarm = Game.objects.aggregate(next=Min("wake_at"))["next"] or end
            self.set(min(max(alarm, self.now + timedelta(seconds=1)), end))
            sweep.sweep()

    def set(self, moment):
        """Jump to a time with the server up, but with no sweep yet."""
        self._traveller.move_to(moment)
        Pulse.objects.update_or_create(pk=1, defaults={"at": moment})

    def outage(self, **span):
        """Let time pass with the server down."""
        self.set(self.now)
        self._traveller.shift(timedelta(**span))


@pytest.fixture
def clock(commits):
    with time_machine.travel(Clock.START, tick=False) as traveller:
        yield Clock(traveller)
