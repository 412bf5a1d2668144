from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from config.middleware import Handler
from games.errors import Declined
from web.views import errors
from web.visitors import player_of

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def page_headers(get_response: Handler) -> Handler:
    """Unless a view says otherwise: no cache, no inline script or style, and no other host."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return middleware


def player_locale(get_response: Handler) -> Handler:
    """A player's own language and time zone win over their browser's."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if player := player_of(request):
            translation.activate(player.language)
        with timezone.override(player.zone if player else None):
            return get_response(request)

    return middleware


class DeclinedPages(MiddlewareMixin):
    """What a service turns down, and no form has shown, becomes a page that says why."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return errors.declined(request, error) if isinstance(error, Declined) else None
