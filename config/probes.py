"""/healthz, /readyz and /metrics, for the operator's machines."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from config.middleware import Handler


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


PROBES: dict[str, Callable[[HttpRequest], HttpResponse]] = {"/healthz": healthz}


def answer_probes(get_response: Handler) -> Handler:
    """Stands first, since a probe comes over plain HTTP and under any host name."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return PROBES.get(request.path_info, get_response)(request)

    return middleware
