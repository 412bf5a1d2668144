"""From sending a turn's last order until the relay has all four letters of the next turn."""

import statistics
import time

from games.models import Player
from notifications.models import Delivery
from tests.bench.figures import Figure, Row, at_most
from tests.bench.sites import SEATS, fresh_site, give_order, rat_at_first_turn, seat_tokens
from tests.support.relay import Relay
from tests.support.waiting import wait_for

TURNS = 40


def measure(_rounds):
    with Relay() as relay, fresh_site(EMAIL_URL=relay.url) as site:
        *others, last = [site.api(token) for token in seat_tokens()]
        game_id = rat_at_first_turn(turns=TURNS + 1)
        Player.objects.update(mail="all")
        site.serve()
        waits = []
        for turn in range(1, TURNS + 1):
            for client in others:
                give_order(client, game_id, turn)
            began = time.monotonic()
            give_order(last, game_id, turn)
            letters = [relay.take(kind="turn") for _ in range(SEATS)]
            waits.append(1000 * (max(letter.arrived for letter in letters) - began))
            wait_for(lambda: not Delivery.objects.filter(status="waiting").exists(), "an idle site")
    slow = statistics.quantiles(waits, n=20, method="inclusive")[-1]
    title = "last order to the next turn's letters, 95th percentile"
    yield Row("latency", title, Figure([slow], "ms"), target=at_most(1000))
    yield Row("latency_median", "  median", Figure(waits, "ms"))
