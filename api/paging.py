"""Lists are paged by a cursor: a value of the last item that was sent."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from django.db.models import Model, QuerySet
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from api.shapes.common import After

ItemT = TypeVar("ItemT")
RowT = TypeVar("RowT", bound=Model)


def cut(
    request: Request, items: Iterable[ItemT], limit: int, name: str, cursor: Callable[[ItemT], int]
) -> tuple[list[ItemT], str | None]:
    """The first items, and if there are more, the URL that asks for them by the named cursor."""
    page = list(islice(items, limit + 1))
    if len(page) <= limit:
        return page, None
    del page[limit]
    return page, replace_query_param(request.build_absolute_uri(), name, cursor(page[-1]))


def after(request: Request, rows: QuerySet[RowT], query: After) -> tuple[list[RowT], str | None]:
    later = rows.filter(pk__gt=query.after).order_by("pk")[: query.limit + 1]
    return cut(request, later, query.limit, "after", lambda row: row.pk)


def before(
    request: Request, rows: QuerySet[RowT], last: int | None, limit: int
) -> tuple[list[RowT], str | None]:
    earlier = rows if last is None else rows.filter(pk__lt=last)
    return cut(request, earlier.order_by("-pk")[: limit + 1], limit, "before", lambda row: row.pk)
