import psycopg
import pytest

from tests.support.api import add_players, play_to_the_end, preferring, start_game
from tests.support.services import PrivatePooler, fresh_database

pytestmark = pytest.mark.services


def test_a_site_migrates_plays_and_backs_up_through_pgbouncer(make_site, relay, tmp_path):
    with fresh_database() as url, PrivatePooler(url) as pooler:
        site = make_site(DATABASE_URL=pooler.url, EMAIL_URL=relay.url)
        # More parts start together than the pooler has connections.
        for part in [site.serve(name, wait=False) for name in ("web", "worker", "beat", "smtp")]:
            part.wait_until_running()
        with psycopg.connect(url) as direct:
            locks = direct.execute(
                "SELECT count(*) FROM pg_locks JOIN pg_database ON database = oid "
                "WHERE locktype = 'advisory' AND datname = current_database()"
            )
            assert locks.fetchone() == (0,)

        clients = [site.api(token) for token in add_players(site, ["Ann", "Bob"])]
        path = start_game(clients, ruleset="rat", bots=2, options={"turns": 5})
        assert play_to_the_end(clients, path, preferring("pass"))["status"] == "finished"
        relay.take("bob@example.org", "over")
        site.run("backup", tmp_path / "backup")
        site.run("audit")
        assert "Traceback" not in site.output
