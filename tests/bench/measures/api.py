"""Stored moves a second. A round ends when the database holds all that it played."""

import json
import time
from functools import partial
from typing import NamedTuple

import psycopg
from django.db.models import Avg
from django.db.models.functions import Length

from games.models import Event, Game
from notifications.models import Delivery
from tests.bench import node, report, scripts
from tests.bench.figures import Figure, Row, at_least, interleaved
from tests.bench.sites import fresh_site, seat_tokens
from tests.support.services import fresh_database
from tests.support.waiting import free_port, wait_for

GAMES = 32
MOVES = 40


class Round(NamedTuple):
    rate: float
    generator_ms: float  # the load generator's processor time for a move
    state_bytes: float


def measure(rounds):
    with (
        fresh_site(TURNPOST_WEB_THREADS=2) as site,
        fresh_database() as peer_url,
        node.peer_servers(peer_url, report.cores()) as ports,
        node.driver() as driver,
    ):
        ours = partial(our_round, serve(site), driver, seat_tokens())
        sides = {
            name: partial(ours, scripts.openings(name, GAMES, MOVES)) for name in scripts.RULESETS
        }
        results = interleaved(
            rounds, sides | {"peer": partial(peer_round, peer_url, ports, driver)}
        )
    return _rows(results)


def serve(site):
    """A web part for each core, as the peer has a server for each. Gives their ports."""
    site.serve("worker", "beat")
    ports = [free_port() for _ in range(report.cores())]
    for port in ports:
        site.spawn("serve", "--only=web", "--port", port).wait_until_running()
    return ports


def our_round(ports, driver, tokens, played):
    ids = [script.start() for script in played]
    games = [_requests(*game, tokens) for game in zip(ids, played, strict=True)]
    stored = Game.objects.filter(pk__in=ids).order_by("pk")
    digests = [script.entries[-1].position.digest for script in played]

    def is_done():
        return list(stored.values_list("digest", "happenings")) == [
            (each, []) for each in digests
        ] and (not Delivery.objects.filter(status="waiting").exists())

    began = time.perf_counter()
    cpu = driver("ours", ports=ports, games=games)["cpu"]
    wait_for(is_done, "every game to stand where its script ends")
    seconds = time.perf_counter() - began

    moves = sum(script.length for script in played)
    assert Event.objects.filter(game__in=ids, source=Event.Source.API).count() == moves
    size = stored.aggregate(size=Avg(Length("snapshot")))["size"]
    return Round(moves / seconds, 1000 * cpu / moves, size)


def peer_round(url, ports, driver):
    """It sends its answer before it writes, so the clock runs until the last writes are in."""
    ids = driver("seat", ports=ports, games=GAMES)["result"]
    moves = GAMES * MOVES
    with psycopg.connect(url, autocommit=True) as database:

        def stored(value):
            query = f'SELECT {value} FROM "Games" WHERE id = ANY(%s)'
            return database.execute(query, [ids]).fetchone()[0]

        began = time.perf_counter()
        cpu = driver("peers", moves=MOVES)["cpu"]
        wait_for(lambda: stored("sum((state->>'_stateID')::int)") == moves, "the peer's writes")
        seconds = time.perf_counter() - began

        logged = "jsonb_path_query_array(log::jsonb, '$[*] ? (@.action.type == \"MAKE_MOVE\")')"
        assert stored(f"sum(jsonb_array_length({logged}))") == moves
        size = float(stored("avg(length(state::text))"))
    driver("leave")
    return Round(moves / seconds, 1000 * cpu / moves, size)


def _requests(game_id, script, tokens):
    moves = [
        {
            "token": tokens[move.seat],
            "body": json.dumps({"decision": move.decision, "move": move.data}),
            "followsResolution": move.follows_resolution,
        }
        for move in script.moves()
    ]
    return {"path": f"/api/v1/games/{game_id}/moves/", "moves": moves}


def _rows(results):
    def figure(found, field, unit):
        return Figure([getattr(each, field) for each in found], unit)

    def beside_peer(key, title, field, unit, target=None):
        peer = figure(results["peer"], field, unit)
        for name in scripts.RULESETS:
            ours = figure(results[name], field, unit)
            yield Row(f"{key}.{name}", f"{title}, {name}", ours, beside=peer, target=target)

    yield from beside_peer("api", "stored moves through the API", "rate", "/s", at_least(1))
    yield from beside_peer("generator", "  load generator's CPU a move", "generator_ms", "ms")
    yield from beside_peer("state", "  stored state", "state_bytes", "B")
