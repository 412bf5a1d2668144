"""Gives running games' seats their deadlines, and mends seats whose person was deleted."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def copy_deadlines(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Every seat keeps the deadline that it was shown."""
    seats = apps.get_model("games", "Seat").objects
    asked = seats.filter(game__status="running", game__deadline__isnull=False).exclude(owed="")
    for seat in asked.select_related("game").defer("game__snapshot"):
        game = seat.game
        seat.deadline = game.deadline
        seat.runs_from = max(game.asked_at, seat.away_until or game.asked_at)
        if game.paused_at and seat.runs_from > game.paused_at:
            # A paused game's deadline left holidays out until the pause ended.
            seat.deadline += seat.runs_from - game.paused_at
        seat.save(update_fields=["deadline", "runs_from"])


def mend_seats(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """As if the person had left in good order. The next sweep gets the game going again."""
    lost = apps.get_model("games", "Seat").objects.filter(
        models.Q(status__in=["playing", "minded"], player=None)
        | models.Q(status="invited", invitee=None)
    )
    games = apps.get_model("games", "Game").objects.filter(pk__in=lost.values("game"))
    games.filter(ended_at=None).update(wake_at=timezone.now(), revision=models.F("revision") + 1)
    for seat in lost.select_related("game"):
        seat.status = "resigned" if seat.game.seq else "empty"
        seat.due = seat.letter_pending = False
        seat.queue = seat.away_until = None
        seat.standing_orders = []
        if not seat.game.seq:
            seat.luck, seat.invited_at = "", None
        seat.save()
    # PostgreSQL alters no table that has checks of foreign keys pending.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0003_seat_deadlines")]

    operations = [
        migrations.RunPython(copy_deadlines, migrations.RunPython.noop),
        migrations.RunPython(mend_seats, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("player__isnull", False),
                    models.Q(("status__in", ["playing", "minded"]), _negated=True),
                    _connector="OR",
                ),
                name="seat_has_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("invitee__isnull", False),
                    models.Q(("status", "invited"), _negated=True),
                    _connector="OR",
                ),
                name="seat_has_invitee",
            ),
        ),
    ]
