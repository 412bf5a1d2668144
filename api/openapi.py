"""The OpenAPI document, made from the routes' annotations and the rulesets' own structs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, get_args

import msgspec
from django.urls import URLPattern

from api import idempotency, problems
from api.endpoint import JSON, Endpoint, OpenEndpoint, Operation
from api.shapes.common import COMPONENTS
from games.engine import registry
from games.engine.contract import AnyRuleset
from notifications.outbound.webhooks.payloads import AnyPayload

Schema = dict[str, Any]

PREFIX = "/api/v1/"
DESCRIPTION = """\
Play slow board games from any program. A client needs no rules of its own: each game says what \
to show, and what can be done.

Get a token from `sign-in/code/` and `sign-in/token/`. Texts are in the language of \
`Accept-Language`, or else the player's own. Errors are RFC 9457 problems with a stable `code`."""

_PATH_VALUE = re.compile(r"<(\w+):(\w+)>")
_ERRORS = {
    400: "The request is malformed.",
    401: "There is no valid token.",
    403: "Your token or your seat does not allow this.",
    404: "There is no such thing, or none that you may see.",
    409: "The decision is stale, or the game is in the wrong status.",
    413: "The body is too large.",
    422: "The rules refuse it, or the Idempotency-Key was used with another body.",
    429: "Too many. Retry-After says how long to wait.",
    503: "The database is down. Retry-After says how long to wait.",
}
_IDEMPOTENCY_KEY = {
    "name": idempotency.HEADER,
    "in": "header",
    "description": "Send the same key and body again within a day, and it acts once.",
    "schema": {"type": "string", "pattern": f"^{idempotency.KEY.pattern}$"},
}
_IF_NONE_MATCH = {
    "name": "If-None-Match",
    "in": "header",
    "description": "The ETag of the answer that you already have.",
    "schema": {"type": "string"},
}


@dataclass(frozen=True)
class Route:
    template: str  # as in urls.py
    method: str
    view: type[Endpoint]
    operation: Operation

    @property
    def path(self) -> str:
        return PREFIX + _PATH_VALUE.sub(r"{\2}", self.template)

    @property
    def needs_token(self) -> bool:
        return not issubclass(self.view, OpenEndpoint)


def routes(patterns: Iterable[URLPattern]) -> Iterator[Route]:
    for pattern in patterns:
        view = vars(pattern.callback)["view_class"]
        for method in view.http_method_names:
            if handler := getattr(view, method, None):
                yield Route(str(pattern.pattern), method, view, handler.operation)


def document(patterns: Iterable[URLPattern]) -> Schema:
    found = list(routes(patterns))
    payloads = get_args(AnyPayload)
    shapes = [problems.Problem, *payloads]
    for route in found:
        shapes += filter(None, (route.operation.body, route.operation.answer))
    schemas, components = msgspec.json.schema_components(shapes, ref_template=COMPONENTS + "{name}")
    schema_of = dict(zip(shapes, schemas, strict=True))
    paths: dict[str, Schema] = {}
    for route in found:
        paths.setdefault(route.path, {})[route.method] = _describe(route, schema_of)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Turnpost", "version": "1", "description": DESCRIPTION},
        "security": [{"token": []}],
        "paths": paths,
        "webhooks": {
            shape.__struct_config__.tag: _webhook(shape, schema_of[shape]) for shape in payloads
        },
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {_error_name(status): _error(status) for status in _ERRORS},
            "schemas": dict(sorted((components | _ruleset_components()).items())),
        },
    }


def _describe(route: Route, schema_of: dict[Any, Schema]) -> Schema:
    operation = route.operation
    summary, _blank, description = operation.description.partition("\n\n")
    described: Schema = {
        "operationId": operation.name,
        "tags": [route.view.__module__.rpartition(".")[2]],
        "summary": summary,
        "description": description,
        "parameters": list(_parameters(route)),
        "responses": _responses(route, schema_of.get(operation.answer)),
    }
    if operation.body:
        described["requestBody"] = {
            "required": any(field.required for field in msgspec.structs.fields(operation.body)),
            "content": {JSON: {"schema": schema_of[operation.body]}},
        }
    if not route.needs_token:
        described["security"] = []
    return described


def _webhook(payload: type, schema: Schema) -> Schema:
    signed = {"in": "header", "required": True, "schema": {"type": "string"}}
    post = {
        "summary": payload.__doc__,
        "description": "Signed as the Standard Webhooks specification says.",
        "security": [],
        "parameters": [
            {"name": f"webhook-{name}", **signed} for name in ("id", "timestamp", "signature")
        ],
        "requestBody": {"required": True, "content": {JSON: {"schema": schema}}},
        "responses": {
            "2XX": {"description": "Taken. After any other answer it is sent again."},
            "410": {"description": "Switch this webhook off."},
        },
    }
    return {"post": post}


def _parameters(route: Route) -> Iterator[Schema]:
    for converter, name in _PATH_VALUE.findall(route.template):
        schema: Schema = {"type": "integer" if converter == "id" else "string"}
        if name == "ruleset":
            schema = {"$ref": COMPONENTS + "RulesetName"}
        yield {"name": name, "in": "path", "required": True, "schema": schema}
    if query := route.operation.query:
        fields = msgspec.json.schema(query)["$defs"][query.__name__]["properties"]
        for name, schema in fields.items():
            yield {"name": name, "in": "query", "schema": _without_null(schema)}
    if header := {"get": _IF_NONE_MATCH, "post": _IDEMPOTENCY_KEY}.get(route.method):
        yield header


def _without_null(schema: Schema) -> Schema:
    """A query has no null: such a parameter is left out."""
    match schema:
        case {"anyOf": [dict(only), {"type": "null"}]}:
            return only
    return schema


def _responses(route: Route, answer: Schema | None) -> Schema:
    operation = route.operation
    success: Schema = {"description": HTTPStatus(operation.status).phrase}
    if answer is not None:
        binary = {"type": "string", "format": "binary"}
        schema = binary if operation.answer is bytes else answer
        success["content"] = {operation.media_type: {"schema": schema}}
    responses = {str(operation.status): success}
    if route.method == "get":
        success["headers"] = {"ETag": {"schema": {"type": "string"}}}
        responses["304"] = {"description": "Nothing has changed."}
    for status in sorted(_error_statuses(route)):
        responses[str(status)] = {"$ref": f"#/components/responses/{_error_name(status)}"}
    return responses


def _error_statuses(route: Route) -> set[int]:
    operation, is_post = route.operation, route.method == "post"
    can_occur = {
        400: operation.body or operation.query or is_post,
        401: route.needs_token,
        403: route.needs_token and route.method != "get",
        404: "<" in route.template,
        413: operation.body,
        422: is_post,
        429: True,
        503: route.needs_token or is_post,
    }
    return {*operation.errors, *(status for status, can in can_occur.items() if can)}


def _error_name(status: int) -> str:
    return f"Error{status}"


def _error(status: int) -> Schema:
    content = {problems.MEDIA_TYPE: {"schema": {"$ref": COMPONENTS + "Problem"}}}
    return {"description": _ERRORS[status], "content": content}


def _ruleset_components() -> dict[str, Schema]:
    """Each ruleset's structs under its own prefix, and AnyView and the like, which join them."""
    components: dict[str, Schema] = {
        "RulesetName": {"type": "string", "examples": list(registry.latest())}
    }
    for ruleset in registry.installed():
        types, prefix = ruleset.types, _prefix(ruleset)
        parts = {"Options": types.options, "View": types.view, "Move": types.move}
        parts["Fact"] = types.fact
        schemas, own = msgspec.json.schema_components(parts.values(), ref_template="#{name}")
        names = {name: prefix + name.removeprefix(prefix) for name in own}
        for name, schema in own.items():
            components[names[name]] = _renamed(schema, names) | {"title": names[name]}
        for part, schema in zip(parts, schemas, strict=True):
            choices = components.setdefault(f"Any{part}", {"anyOf": []})["anyOf"]
            choices += _renamed(schema.get("anyOf", [schema]), names)
    return components


def _prefix(ruleset: AnyRuleset) -> str:
    name = re.sub(r"[\W_]", "", ruleset.name.title())
    return name if ruleset.version == 1 else f"{name}V{ruleset.version}"


def _renamed(schema: Any, names: dict[str, str]) -> Any:
    match schema:
        case dict():
            return {key: _renamed(value, names) for key, value in schema.items()}
        case list():
            return [_renamed(item, names) for item in schema]
        case str() if schema.startswith("#") and schema[1:] in names:
            return COMPONENTS + names[schema[1:]]
    return schema
