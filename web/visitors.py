"""The player behind a request, if there is one."""

from django.http import HttpRequest

from games.models import Player


class PlayerRequest(HttpRequest):
    """A request that `login_required` has let through."""

    user: Player


def player_of(request: HttpRequest) -> Player | None:
    user = getattr(request, "user", None)  # none yet, if a middleware has raised
    return user if isinstance(user, Player) else None
