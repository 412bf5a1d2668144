"""Many games at once, as copies of one that was really played."""

from django.db import connection, transaction
from django.db.models import Max

from games.models import Event, Game, Player, Seat
from tests.bench.sites import SEATS

GAMES_OF_A_PLAYER = 20


@transaction.atomic
def multiply(game_id, total):
    """Fill the site up to `total` games, each with its seats and log. Players have 20 each."""
    game = Game.objects.get(pk=game_id)
    first_game, first_player = _next_id(Game), _next_id(Player)
    games = total - Game.objects.count()
    parties = -(-games // GAMES_OF_A_PLAYER)
    # A party's games lie far apart, as those of real players would.
    host = f"{first_player} + mod(n, {parties}) * {SEATS}"
    new_game = f"{first_game} + n"
    email = "'player' || n || '@example.org'"
    _copy(Player, "id", game.host_id, parties * SEATS, id=f"{first_player} + n", email=email)
    _copy(Game, "id", game_id, games, id=new_game, host_id=host)
    _copy(Seat, "game_id", game_id, games, game_id=new_game, player_id=f"{host} + number")
    _copy(Event, "game_id", game_id, games, game_id=new_game)
    transaction.on_commit(_settle)


def _next_id(model):
    return model.objects.aggregate(last=Max("pk"))["last"] + 1


def _copy(model, key, value, times, **changed):
    """Copies the rows whose `key` is `value`. In a changed column's SQL, `n` counts the copies."""
    columns = [field.column for field in model._meta.concrete_fields if not field.primary_key]
    values = {column: f'"{column}"' for column in columns} | changed
    names = ", ".join(f'"{column}"' for column in values)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {model._meta.db_table} ({names}) SELECT {', '.join(values.values())} "
            f"FROM generate_series(0, {times - 1}) AS n, {model._meta.db_table} "
            f"WHERE {key} = {value} ORDER BY n"
        )


def _settle():
    """Do now what PostgreSQL would otherwise do in the middle of a measure."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")
