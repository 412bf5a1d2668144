"""Replies that two workers handle at the same moment, on PostgreSQL."""

from functools import partial
from threading import Barrier

import pytest
from django.utils import timezone

from games.models import Seat
from notifications.inbound.inbox import queue
from notifications.inbound.replies.session import MailSession
from tests.support.letters import sent
from tests.support.replies import deliver, draft, first_turn, latest
from tests.support.waiting import PATIENCE
from tests.support.world import together

pytestmark = [pytest.mark.services, pytest.mark.django_db(transaction=True)]


def test_two_replies_that_each_wait_for_the_others_game_are_both_carried_out(monkeypatch):
    messages = []
    for name in ("Bob", "Cy"):
        first_turn()
        messages.append(draft(latest(name), "away 3 days in all games"))
    both_hold_a_game, lock_ahead = Barrier(2, timeout=PATIENCE), MailSession.lock_ahead

    def lock_and_wait(session):
        lock_ahead(session)
        both_hold_a_game.wait()

    with monkeypatch.context() as patch:
        patch.setattr(MailSession, "lock_ahead", lock_and_wait)
        assert together(*(partial(deliver, message) for message in messages)) == [True, True]
    # PostgreSQL has ended the deadlock by undoing one reply, which is put off for a moment.
    assert queue.waiting().update(postponed_until=None, wake_at=timezone.now()) == 1
    queue.enqueue_due()

    away = Seat.objects.exclude(away_until=None).values_list("name", flat=True)
    assert sorted(away) == ["Bob", "Bob", "Cy", "Cy"]
    assert [len(sent(name, "receipt")) for name in ("Bob", "Cy")] == [1, 1]
    assert not queue.waiting().exists()
