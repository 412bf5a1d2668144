"""What must cost the same on a site of 100,000 running games as on one of 10,000."""

import statistics
from contextlib import ExitStack

from django.db import connection

from games.models import Game, Player
from games.services.accounts import tokens
from games.services.jobs import sweep
from games.services.queries import history
from tests.bench import copies
from tests.bench.figures import Figure, Row, at_most, interleaved
from tests.bench.sites import (
    enter,
    fresh_site,
    give_order,
    milliseconds,
    rat_at_first_turn,
    seat_tokens,
)

FEW, MANY = 10_000, 100_000
PLAYERS = 8  # for each of the rounds asked for; the sites take turns by the player
SWEEPS = 10


class Crowd:
    def __init__(self, site, games, rounds):
        self.site = site
        seat_tokens()
        copies.multiply(rat_at_first_turn(), games)
        assert Game.objects.filter(status="running").count() == games
        self.disk_bytes = _database_size() / games
        everyone = list(Player.objects.filter(email__startswith="player").order_by("pk"))
        # An odd stride, so that the players come from every seat and from different parties.
        chosen = everyone[:: (len(everyone) // (PLAYERS * (1 + rounds)) - 1) | 1]
        self.callers = iter([self._caller(player) for player in chosen])
        site.serve("web")

    def _caller(self, player):
        games = list(history.games_of(player).values_list("pk", flat=True))
        return tokens.issue(player, "bench")[1], games

    def round(self):
        token, games = next(self.callers)
        client = self.site.api(token)
        client.get("me/").raise_for_status()
        lists = [milliseconds(_list_games, client, len(games)) for _ in range(2)]
        moves = [milliseconds(give_order, client, game_id) for game_id in games[:10]]
        enter(self.site)
        sweeps = [milliseconds(sweep.sweep) for _ in range(SWEEPS)]
        return [statistics.median(times) for times in (moves, lists, sweeps)]


def measure(rounds):
    with ExitStack() as sites:
        crowds = {n: Crowd(sites.enter_context(fresh_site()), n, rounds) for n in (FEW, MANY)}
        sides = {games: crowd.round for games, crowd in crowds.items()}
        found = interleaved(PLAYERS * rounds, sides)
    titles = {"move": "a move", "my_games": "“my games”", "sweep": "a sweep with nothing due"}
    for place, (key, title) in enumerate(titles.items()):
        few, many = (Figure([each[place] for each in found[n]], "ms") for n in (FEW, MANY))
        title += f", {MANY:,} games beside {FEW:,}"
        yield Row(f"crowd.{key}", title, many, beside=few, target=at_most(1.2))
    yield Row("crowd.disk", "  a new game on disk", Figure([crowds[MANY].disk_bytes], "B"))


def _list_games(client, expected):
    assert len(client.get("games/").raise_for_status().json()["results"]) == expected


def _database_size():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return cursor.fetchone()[0]
