"""A game's page, and the commands that are sent from it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.commands import Context
from games.engine.commands import number
from games.errors import Declined
from games.models import Event, Game
from games.services import changes
from games.services.table import Table
from notifications import confirmations
from web import once, orders
from web.showing import Showing
from web.visitors import PlayerRequest, player_of


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def game(request: PlayerRequest, game_id: int) -> HttpResponse:
    return _act(request, game_id) if request.method == "POST" else _show(request, game_id)


@never_cache
@require_safe
def revision(request: HttpRequest, game_id: int) -> HttpResponse:
    """What an open page asks now and then, to learn whether it is out of date."""
    table = Table.read(game_id)
    table.require_visible(player_of(request))
    return JsonResponse({"revision": table.game.revision})


def _show(request: HttpRequest, game_id: int, status: int = 200) -> HttpResponse:
    shown = Showing(Table.read(game_id), player_of(request))
    context = {"shown": shown, "game": shown.game, "ruleset": shown.ruleset, "sent": request.POST}
    return render(request, "web/game.html", context, status=status)


@login_required
def _act(request: PlayerRequest, game_id: int) -> HttpResponse:
    try:
        return once.act(request, lambda: _obey(request, game_id))
    except Declined as error:
        Table.read(game_id).require_visible(request.user)
        messages.error(request, error.message)
        return _show(request, game_id, error.status)


def _obey(request: PlayerRequest, game_id: int) -> str:
    """Carry out what was sent, and say where to go next."""
    player = request.user
    with changes.changing(game_id) as table:
        table.require_visible(player)
        decision, seen = request.POST.get("decision", ""), number(request.POST.get("seq", ""))
        context = Context(table, player, decision, Event.Source.WEB, seen)
        command = orders.read(context, request.POST)
        if command.needs_confirmation:
            table.require_seat(player)
            table.require_status(Game.Status.RUNNING)
            confirmations.ask(player, confirmations.RESIGN, {"game": game_id})
            return reverse("web:confirm", args=[confirmations.RESIGN])
        receipt = command.run()
    messages.success(request, f"{command.understood} — {receipt}" if command.move else receipt)
    if command.verb == "rematch":
        return reverse("web:game", args=[table.game.rematch_id])
    if not table.is_visible_to(player):
        return reverse("web:games")
    return reverse("web:game", args=[game_id])
