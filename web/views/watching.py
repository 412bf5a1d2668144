from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from notifications import watching
from web.visitors import PlayerRequest


@require_POST
@login_required
def watch(request: PlayerRequest, game_id: int) -> HttpResponse:
    if "stop" in request.POST:
        watching.stop(request.user, game_id)
        messages.success(request, _("You will get no more of those letters."))
    else:
        watching.start(request.user, game_id)
        message = _("You will get a letter after each turn of game %(id)d.")
        messages.success(request, message % {"id": game_id})
    return redirect("web:game", game_id)
