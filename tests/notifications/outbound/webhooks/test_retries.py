"""A receiver that fails, hangs or has gone."""

from datetime import timedelta
from itertools import pairwise

import pytest

from games.errors import Conflict, Refused
from games.models import Player
from games.services import clock as game_clock
from games.services.changes import changing
from notifications.models import Delivery
from notifications.outbound import outbox
from notifications.outbound.webhooks import subscriptions, wire
from tests.support import tables


def paused_game():
    game_id = tables.running()
    with changing(game_id) as table:
        game_clock.pause(table, table.seats[0])
    return game_id


def keep_trying(clock, **span):
    """Let time pass, and sweep whenever the first in a webhook's line is due."""
    end = clock.now + timedelta(**span)
    waiting = Delivery.objects.filter(channel="webhook", status="waiting").order_by("pk")
    while (first := waiting.first()) and first.wake_at <= end:
        clock.set(max(first.wake_at, clock.now))
        outbox.nudge_due()


def test_a_message_is_tried_at_growing_intervals_under_one_id(clock, subscribe, receiver):
    subscribe("Ann")
    receiver.status = 500
    paused_game()
    keep_trying(clock, minutes=1)

    times = [int(call.headers["webhook-timestamp"]) for call in receiver.calls]
    assert [later - earlier for earlier, later in pairwise(times)] == [2, 4, 8, 16]
    assert len({(call.headers["webhook-id"], call.body) for call in receiver.calls}) == 1


def test_what_waited_behind_a_failure_follows_in_order(clock, subscribe, receiver):
    subscribe("Ann")
    receiver.status = 503
    paused_game()
    receiver.status = 200
    receiver.calls.clear()
    keep_trying(clock, minutes=1)
    assert [call.json["type"] for call in receiver.calls] == ["game.news", "game.turn"]


def test_after_three_days_of_failure_it_is_switched_off_and_loses_nothing(
    clock, subscribe, receiver
):
    webhook = subscribe("Ann")
    receiver.status = 500
    paused_game()
    keep_trying(clock, days=3)
    webhook.refresh_from_db()
    assert webhook.is_on
    keep_trying(clock, hours=6)
    webhook.refresh_from_db()
    assert (webhook.is_on, webhook.error) == (False, "The answer has the HTTP status 500.")
    assert not Player.objects.get(name="Ann").has_webhooks

    receiver.status = 200
    receiver.calls.clear()
    subscriptions.switch_on(webhook.player, webhook.pk)
    keep_trying(clock, minutes=1)
    assert [call.json["type"] for call in receiver.calls] == ["game.news", "game.turn"]


def test_gone_switches_it_off_at_once(subscribe, receiver):
    webhook = subscribe("Ann")
    receiver.status = 410
    tables.running()
    webhook.refresh_from_db()
    assert (webhook.is_on, len(receiver.calls)) == (False, 1)


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_a_failure_and_is_not_followed(subscribe, receiver, status):
    webhook = subscribe("Ann")
    receiver.status = status
    subscriptions.send_test(webhook.player, webhook.pk)
    webhook.refresh_from_db()
    assert [call.path for call in receiver.calls] == ["/Ann"]
    assert (webhook.status, webhook.is_on) == (status, True)


def test_a_receiver_that_never_answers_is_given_up_on(subscribe, receiver, monkeypatch):
    monkeypatch.setattr(wire, "TOTAL_SECONDS", 0.2)
    webhook = subscribe("Ann")
    receiver.status = None
    subscriptions.send_test(webhook.player, webhook.pk)
    webhook.refresh_from_db()
    assert webhook.error == "No answer comes in time."


def test_no_log_line_or_stored_error_holds_the_url(subscribe, receiver, caplog):
    subscribe("Ann")
    receiver.status = 500
    tables.running()
    errors = "".join(Delivery.objects.values_list("error", flat=True))
    assert "500" in caplog.text
    assert "/Ann" not in caplog.text + errors


def test_a_player_has_five_webhooks_at_most_and_none_twice(subscribe, receiver):
    ann = subscribe("Ann").player
    with pytest.raises(Conflict):
        subscribe("Ann")
    for number in range(4):
        subscriptions.add(ann, f"{receiver.url}/{number}")
    with pytest.raises(Refused, match="limit is 5"):
        subscriptions.add(ann, f"{receiver.url}/sixth")
