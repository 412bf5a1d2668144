"""What keeps a request cheap on PostgreSQL."""

import pytest
from django.db import DataError, connection, transaction

from games.errors import Refused
from games.models import Player
from games.services import tokens
from tests.support import tables

pytestmark = [
    pytest.mark.services,
    pytest.mark.django_db(transaction=True),
]


def prepared():
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM pg_prepared_statements")
        return set(cursor.fetchall())


def test_a_refused_move_keeps_the_prepared_statements():
    game_id = tables.running("rat")
    tables.move(game_id, 0, "hide random")
    for _ in range(8):
        tables.move(game_id, 1, "pass")
    before = prepared()

    with pytest.raises(Refused):
        tables.move(game_id, 1, "claim Chile")

    assert before
    assert prepared() >= before


@pytest.mark.parametrize("error", [ZeroDivisionError, DataError])
def test_a_transaction_is_undone_whichever_side_fails(error):
    @transaction.atomic
    def write_and_fail():
        tables.person("Ann")
        if error is DataError:
            connection.cursor().execute("SELECT 1 / 0")
        raise error

    with pytest.raises(error):
        write_and_fail()

    assert not Player.objects.exists()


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
