from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from api.reading import MAX_NUMBER

COMPONENTS = "#/components/schemas/"

ShapeT = TypeVar("ShapeT", bound=Struct)


def _of_any_ruleset(component: str) -> Meta:
    return Meta(extra_json_schema={"$ref": COMPONENTS + component})


# The schema fills these in from the installed rulesets.
AnyOptions = Annotated[dict[str, Any], _of_any_ruleset("AnyOptions")]
AnyMove = Annotated[dict[str, Any], _of_any_ruleset("AnyMove")]
AnyView = Annotated[dict[str, Any], _of_any_ruleset("AnyView")]
AnyFact = Annotated[dict[str, Any], _of_any_ruleset("AnyFact")]
RulesetName = Annotated[str, _of_any_ruleset("RulesetName")]

Number = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Address = Annotated[str, Meta(examples=["ann@example.org"])]


class Body(Struct, forbid_unknown_fields=True):
    """A misspelt field is refused, not ignored."""


class Page(Struct):
    next: Annotated[str | None, Meta(description="The URL of the next page, if there is one.")]


class After(Struct):
    after: Annotated[Number, Meta(description="The last `id` that you have seen.")] = 0
    limit: Annotated[int, Meta(ge=1, le=1000)] = 200


def shaped(shape: type[ShapeT], source: object, **others: Any) -> ShapeT:
    """Each field that is not among the others is the source's attribute of the same name."""
    same = {name: getattr(source, name) for name in shape.__struct_fields__ if name not in others}
    return shape(**same | others)
