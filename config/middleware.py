"""Middleware of the site as a whole."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

Handler = Callable[[HttpRequest], HttpResponseBase]


def forwarded_for(get_response: Handler) -> Handler:
    """Puts the visitor's address in REMOTE_ADDR. Only the last one is our own proxy's word."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if addresses := request.META.get("HTTP_X_FORWARDED_FOR"):
            request.META["REMOTE_ADDR"] = addresses.rpartition(",")[2].strip()
        return get_response(request)

    return middleware


class PagesOnly(MiddlewareMixin):
    """The API knows its callers by their tokens, and has no use for what rests on a cookie."""

    def __call__(self, request: HttpRequest) -> Any:
        if request.path_info.startswith("/api/"):
            return self.get_response(request)
        return super().__call__(request)


class Sessions(PagesOnly, SessionMiddleware):
    pass


class Authentication(PagesOnly, AuthenticationMiddleware):
    pass


class Messages(PagesOnly, MessageMiddleware):
    pass
