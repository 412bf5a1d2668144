from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from rest_framework.request import Request

from api import problems
from api.endpoint import OpenEndpoint, activate_locale, operation

# Swagger UI styles its elements inline.
DOCS_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'"
)


class Schema(OpenEndpoint):
    document: Callable[[], dict[str, Any]] = dict  # the URLs give it, since it is made from them

    @operation("get_schema")
    def get(self) -> dict[str, Any]:
        """This document."""
        return self.document()


class Docs(OpenEndpoint):
    @operation("get_docs", media_type="text/html")
    def get(self) -> str:
        """This document as a page."""
        return render_to_string("api/docs.html")

    def finalize_response(
        self, request: Request, response: HttpResponseBase, *args: Any, **kwargs: Any
    ) -> Any:
        response["Content-Security-Policy"] = DOCS_POLICY
        return super().finalize_response(request, response, *args, **kwargs)  # type: ignore[arg-type]


def no_such_route(request: HttpRequest) -> HttpResponse:
    activate_locale(request)
    detail = _("There is no such route. They are listed at /api/v1/docs/, and most end in a slash.")
    return problems.problem(404, "not_found", detail)
