"""What keeps a request cheap on PostgreSQL."""

from contextlib import closing

import pytest
from django.db import close_old_connections, connection, transaction

from games.models import Player
from games.services.accounts import tokens
from tests.support import tables

pytestmark = [
    pytest.mark.services,
    pytest.mark.django_db(transaction=True),
]


def prepared():
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        return set(cursor.fetchall())


def test_the_statements_of_a_move_are_prepared():
    game_id = tables.running("rat")
    tables.move(game_id, 0, "hide random")
    for _ in range(8):
        tables.move(game_id, 1, "pass")

    assert any("FOR NO KEY UPDATE" in statement for (statement,) in prepared())


def test_a_request_reconnects_after_the_server_has_hung_up():
    token, secret = tokens.issue(tables.person("Ann"), "bot")
    assert tokens.find(secret) == token
    with closing(connection.copy()) as other, other.cursor() as cursor:
        backend = connection.connection.info.backend_pid
        cursor.execute("SELECT pg_terminate_backend(%s, 10000)", [backend])

    close_old_connections()  # as each request and task begins

    assert tokens.find(secret) == token


def players_read():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = %s",
            [Player._meta.db_table],
        )
        return cursor.fetchone()[0]


def test_a_late_players_token_is_found_without_reading_the_other_players():
    for name in tables.NAMES[:4]:
        tokens.issue(tables.person(name), "early")
    crowd = Player.objects.bulk_create(Player(email=f"{n}@example.org") for n in range(5000))
    connection.cursor().execute("ANALYZE")
    _token, secret = tokens.issue(crowd[-1], "late")

    with transaction.atomic():
        before = players_read()
        assert tokens.find(secret).player == crowd[-1]
        assert players_read() - before < 10
