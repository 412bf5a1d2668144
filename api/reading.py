"""A request's body and query as structs. Whatever is wrong with them is an `Invalid`."""

import codecs
import re
from typing import Any

import msgspec
from django.http import HttpRequest
from django.utils.translation import gettext as _

from api.problems import TooLarge
from games.errors import Invalid

MAX_BYTES = 64 * 1024
MAX_DEPTH = 16
MAX_NUMBER = 2**53

Path = tuple[str | int, ...]  # the keys and indexes that lead to a value

_PLACE = re.compile(r"(?P<cause>.*) - at `\$\.?(?P<field>.*)`", re.DOTALL)
_NAMED_FIELD = re.compile(r"field `(.*)`", re.DOTALL)


def body(request: HttpRequest, shape: Any) -> Any:
    """The body is JSON whatever its Content-Type says, and an empty one is `{}`."""
    raw = _bytes(request).removeprefix(codecs.BOM_UTF8).strip()
    try:
        data = msgspec.json.decode(raw or b"{}")
    except RecursionError:
        raise _too_deep("body") from None
    except msgspec.ValidationError:  # with no type to check, only a number can be out of range
        raise _too_large("body") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Invalid("body", _("This is not valid JSON (%(why)s).") % {"why": error}) from None
    _check(data)
    return _convert(data, shape, "body", strict=True)


def query(request: HttpRequest, shape: Any) -> Any:
    """Parameters that are blank or unknown are ignored."""
    given = {name: value.strip().lower() for name, value in request.GET.dict().items()}
    data = {name: value for name, value in given.items() if value}
    return _convert(data, shape, "query", strict=False)


def _bytes(request: HttpRequest) -> bytes:
    # Django takes a body that comes in chunks, with no length, for an empty one.
    is_chunked = request.META.get("HTTP_TRANSFER_ENCODING", "").lower() == "chunked"
    raw: bytes = (request.META["wsgi.input"] if is_chunked else request).read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        message = _("The body is over the limit of %(limit)d KB.") % {"limit": MAX_BYTES // 1024}
        raise TooLarge("too_large", message)
    return raw


def _check(value: object, path: Path = ()) -> None:
    """Refuse what no field could hold, and a database might choke on."""
    if len(path) > MAX_DEPTH:
        raise _too_deep(_field(path))
    if isinstance(value, str):
        if "\0" in value:
            raise Invalid(_field(path), _("A text cannot hold a NUL character."))
    elif isinstance(value, dict):
        _check("".join(value), path)
        for name, item in value.items():
            _check(item, (*path, name))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _check(item, (*path, index))
    elif isinstance(value, int | float) and abs(value) > MAX_NUMBER:
        raise _too_large(_field(path))


def _field(path: Path) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")[:100] or "body"


def _too_large(field: str) -> Invalid:
    return Invalid(field, _("A number is too large."))


def _too_deep(field: str) -> Invalid:
    return Invalid(field, _("JSON can be nested %(limit)d levels deep.") % {"limit": MAX_DEPTH})


def _convert(data: object, shape: Any, whole: str, *, strict: bool) -> Any:
    try:
        return msgspec.convert(data, shape, strict=strict)
    except msgspec.ValidationError as error:
        if placed := _PLACE.fullmatch(str(error)):
            raise Invalid(placed["field"], placed["cause"]) from None
        named = _NAMED_FIELD.search(str(error))
        raise Invalid(named[1] if named else whole, str(error)) from None
