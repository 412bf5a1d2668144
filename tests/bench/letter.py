"""The CPU time of a turn letter with its picture, from its row in the outbox to the wire's bytes.

    python -m tests.bench.letter

Bots' moves are played for four people, and every turn letter of the game is timed. The last line
is JSON, in milliseconds. The exit code is 1 if a ruleset's median is over the target.
"""

import json
import os
import statistics
import sys
import time
from unittest import mock

import django
from django.core.mail.backends.base import BaseEmailBackend
from django.test.utils import override_settings, setup_databases, teardown_databases

TARGET_MS = 60
MOVES = 80


class Wire(BaseEmailBackend):
    """Does all that the SMTP backend does, short of the socket."""

    def send_messages(self, messages):
        return sum(bool(each.message().as_bytes(linesep="\r\n")) for each in messages)


def timings(ruleset):
    from notifications.models import Delivery
    from notifications.outbound import outbox
    from tests.support import tables

    game_id = tables.running(ruleset)
    waiting = Delivery.objects.filter(game=game_id, kind="turn", status="waiting")
    for _move in range(MOVES):
        for delivery_id in list(waiting.values_list("pk", flat=True)):
            began = time.process_time()
            outbox.send(delivery_id)
            spent = time.process_time() - began
            assert Delivery.objects.get(pk=delivery_id).status == "sent"
            yield spent * 1000
        if awaited := tables.due(game_id):
            tables.move(game_id, awaited[0])


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from games.engine import registry

    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    medians = {}
    try:
        with (
            override_settings(EMAIL_BACKEND=f"{__name__}.Wire"),
            mock.patch("notifications.outbound.outbox._nudge"),
        ):
            for ruleset in registry.latest():
                first, *rest = timings(ruleset)
                medians[ruleset] = round(statistics.median(rest), 1)
                slow = statistics.quantiles(rest, n=20)[-1]
                print(
                    f"{ruleset}: median {medians[ruleset]} ms, 95th percentile {slow:.1f} ms over "
                    f"{len(rest)} letters; the first, with cold caches, {first:.0f} ms"
                )
    finally:
        teardown_databases(databases, verbosity=0)
    print(json.dumps(medians))
    return max(medians.values()) > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
