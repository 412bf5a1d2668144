"""A turn letter's processor time, from its row in the outbox to the bytes for the relay."""

import statistics
import time
from functools import partial

from django.core.mail.backends.base import BaseEmailBackend
from django.test.utils import override_settings

from games.services.jobs import sweep
from notifications.models import Delivery
from notifications.outbound.delivery import outbox
from tests.bench import scripts
from tests.bench.figures import Figure, Row, at_most, interleaved
from tests.bench.sites import fresh_site
from tests.support import tables

MOVES = 48


class Wire(BaseEmailBackend):
    """Does all that the SMTP backend does, short of the socket."""

    def send_messages(self, messages):
        return sum(bool(each.message().as_bytes(linesep="\r\n")) for each in messages)


def measure(rounds):
    with fresh_site(), override_settings(EMAIL_BACKEND=f"{__name__}.Wire"):
        sides = {name: partial(median_letter, name) for name in scripts.RULESETS}
        found = interleaved(min(rounds, 3), sides)
    for name, medians in found.items():
        title = f"CPU for a turn letter with its picture, {name}"
        yield Row(f"letter.{name}", title, Figure(medians, "ms"), target=at_most(60))


def median_letter(name):
    [script] = scripts.openings(name, 1, MOVES)
    game_id, times = script.start(), []
    letters = Delivery.objects.filter(game=game_id, kind="turn")
    for move in script.moves():
        sweep.advance_game(game_id)
        for delivery_id in letters.filter(status="waiting").values_list("pk", flat=True):
            began = time.process_time()
            outbox.send(delivery_id)
            times.append(1000 * (time.process_time() - began))
        tables.move(game_id, move.seat, move.command)
    assert letters.filter(status="sent").count() == len(times)
    return statistics.median(times)
