"""Real sites on PostgreSQL and Redis, and the way into their databases."""

import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from django.core.management import call_command
from django.db import connection

from games.services.accounts import tokens
from tests.support import tables
from tests.support.server import Site
from tests.support.services import fresh_services

SEATS = 4


@contextmanager
def fresh_site(**variables):
    """A site with the default settings but no rate limits, migrated and not yet started."""
    with (
        tempfile.TemporaryDirectory(prefix="turnpost-bench-") as folder,
        fresh_services() as services,
        Site(Path(folder), TURNPOST_RATE_LIMITS="off", **services, **variables) as site,
    ):
        enter(site)
        try:
            call_command("migrate", verbosity=0)
            yield site
        finally:
            connection.close()


def enter(site):
    """Point this process's ORM at the site's database."""
    connection.close()
    connection.settings_dict["NAME"] = urlsplit(site.env["DATABASE_URL"]).path.lstrip("/")


def seat_tokens(mail="none"):
    """A token for each seat of the games that `tables` makes."""
    players = [tables.person(name, mail=mail) for name in tables.NAMES[:SEATS]]
    return [tokens.issue(player, "bench")[1] for player in players]


def milliseconds(action, *arguments, **options):
    began = time.perf_counter()
    action(*arguments, **options)
    return 1000 * (time.perf_counter() - began)


def give_order(client, game_id, turn=1):
    """In Rat, an order can be given again until the turn's last one is in."""
    body = {"decision": f"turn-{turn}", "command": "pass"}
    client.post(f"games/{game_id}/moves/", json=body).raise_for_status()


def rat_at_first_turn(**options):
    game_id = tables.running("rat", SEATS, options=options)
    tables.move(game_id, 0, "hide random")
    return game_id
