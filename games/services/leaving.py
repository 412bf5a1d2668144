"""A player's data, and the end of their account."""

from collections.abc import Callable, Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game, Notice, Player, Seat
from games.services import absence, changes, history, invitations, lobby, seating, talk
from games.services.table import Table

# Each gives what another app keeps about a player, as JSON-ready values under its own keys.
data_sources: list[Callable[[Player], Mapping[str, object]]] = []

_PROFILE = (
    "email", "name", "language", "time_zone", "quiet_from", "quiet_until", "mail", "created_at",
)  # fmt: skip


def personal_data(player: Player) -> dict[str, object]:
    """Everything kept about the player, for `DjangoJSONEncoder`; no other player's secrets."""
    tables = Table.read_many(history.games_of(player).order_by("pk").values_list("pk", flat=True))
    data: dict[str, object] = {
        "player": {field: getattr(player, field) for field in _PROFILE},
        "games": [_game_data(table, player) for table in tables],
    }
    for source in data_sources:
        data |= source(player)
    return data


@transaction.atomic
def delete_account(player: Player) -> None:
    """Leave every game and forget the player. The door has asked for a fresh confirmation."""
    seats = Seat.objects.filter(player=player) | Seat.objects.filter(invitee=player)
    for game_id in seats.order_by("game").values_list("game", flat=True).distinct():
        with changes.changing(game_id) as table:
            _leave(table, player)
    Notice.objects.filter(about=player).update(name=_("Someone"))
    player.delete()


def _leave(table: Table, player: Player) -> None:
    seat = table.seat_of(player)
    is_forming = table.game.status == Game.Status.FORMING
    if seat and is_forming and seat is table.host_seat:
        lobby.cancel(table, seat)
    elif table.invitation_of(player) or (seat and is_forming):
        invitations.decline(table, player)
    elif seat and not table.game.is_over:
        absence.resign(table, seat)
    for each in table.seats:
        if each.player == player:
            each.status, each.player = Seat.Status.RESIGNED, None
            seating.name_seat(table, each, "")


def _game_data(table: Table, player: Player) -> dict[str, object]:
    game, seat = table.game, table.seat_of(player)
    data: dict[str, object] = {"id": game.pk, "ruleset": game.ruleset, "status": game.status}
    if seat is None:
        return data
    moves = game.events.filter(seat=seat.number, seq__gte=seat.since_seq).order_by("seq")
    return data | {
        "seat": seat.number,
        "name": seat.name,
        "luck": seat.luck,
        "standing_orders": seat.standing_orders,
        "moves": list(moves.values("seq", "at", "source", "move")),
        "talk": list(talk.readable(table, player).values("at", "name", "channel", "text")),
    }
