"""The API's way in. It knows callers by their tokens, and needs none of the pages' middleware."""

from typing import cast

from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.urls import resolve

from api import problems
from config.middleware import Handler


def answer_api(get_response: Handler) -> Handler:
    answer = cast(Handler, convert_exception_to_response(_call_view))

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith("/api/"):
            return problems.in_place_of_page(answer(request))
        return get_response(request)

    return middleware


def _call_view(request: HttpRequest) -> HttpResponseBase:
    request.get_host()  # refuses a host that is not ours
    request.resolver_match = match = resolve(request.path_info)
    response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)
    return response.render() if isinstance(response, SimpleTemplateResponse) else response
