"""Middleware of the site as a whole."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def forwarded_for(get_response: Handler) -> Handler:
    """Puts the visitor's address in REMOTE_ADDR. Only the last one is set by our proxy."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if addresses := request.META.get("HTTP_X_FORWARDED_FOR"):
            request.META["REMOTE_ADDR"] = addresses.rpartition(",")[2].strip()
        return get_response(request)

    return middleware
