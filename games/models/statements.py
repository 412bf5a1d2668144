"""The statements that every move sends, each compiled once.

The ORM takes several times longer to compile one of them than the database takes to run it.
Anything that is not on the path of a move uses querysets as usual.
"""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.db.models import BigIntegerField, Field, Model, QuerySet, query
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """`Lookup(queryset, "name")(value)` is `list(queryset.filter(name=value))`."""

    def __init__(self, queryset: QuerySet[M], field: str) -> None:
        self._queryset = queryset.filter(**{field: RawSQL("%s", ())})

    def __call__(self, value: int | str) -> list[M]:
        if isinstance(value, int) and abs(value) > BigIntegerField.MAX_BIGINT:
            return []
        return [self._compiled.instance(row) for row in self._compiled.rows(value)]

    @cached_property
    def _compiled(self) -> "_Select[M]":
        return _Select(self._queryset)


class _Select(Generic[M]):
    """What iterating over a queryset works out anew each time. It leans on the ORM's compiler."""

    def __init__(self, queryset: QuerySet[M]) -> None:
        self._model, self._alias = queryset.model, queryset.db
        compiler: Any = queryset.query.clone().get_compiler(self._alias)
        self._sql, constants = compiler.as_sql()
        assert not constants, "a lookup has one value, and no other filter"
        columns = [column for column, _sql, _alias in compiler.select]
        own = compiler.klass_info["select_fields"]
        self._names = [columns[place].target.attname for place in own]
        self._converters = compiler.get_converters(columns)
        self._convert = compiler.apply_converters
        self._related = query.get_related_populators(  # type: ignore[attr-defined]
            compiler.klass_info, compiler.select, self._alias
        )

    def rows(self, value: int | str) -> Any:
        with transaction.get_connection().cursor() as cursor:
            cursor.execute(self._sql, [value])
            return self._convert(cursor.fetchall(), self._converters)

    def instance(self, row: Sequence[Any]) -> M:
        found = self._model.from_db(self._alias, self._names, row[: len(self._names)])
        for related in self._related:
            related.populate(row, found)
        return found


def insert(rows: Sequence[Model]) -> None:
    """As `bulk_create`, for a few rows that need not learn their ids."""
    if rows:
        fields = [field for field in rows[0]._meta.concrete_fields if not field.primary_key]
        sql = _insert_sql(type(rows[0]), tuple(field.column for field in fields), len(rows))
        _execute(sql, [(field, row) for row in rows for field in fields])


def update(rows: Sequence[Model], names: Collection[str]) -> None:
    """As `bulk_update`, for a few rows."""
    if rows and names:
        meta = rows[0]._meta
        fields = [field for field in meta.concrete_fields if field.attname in names]
        sql = _update_sql(type(rows[0]), tuple(field.column for field in fields), len(rows))
        cases = [(each, row) for field in fields for row in rows for each in (meta.pk, field)]
        _execute(sql, [*cases, *((meta.pk, row) for row in rows)])


def _execute(sql: str, cells: "list[tuple[Field[Any, Any], Model]]") -> None:
    database = transaction.get_connection()
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field, row in cells]
    with database.cursor() as cursor:
        cursor.execute(sql, values)


@lru_cache
def _insert_sql(model: type[Model], columns: tuple[str, ...], count: int) -> str:
    names = ", ".join(f'"{column}"' for column in columns)
    values = _repeated(f"({_repeated('%s', len(columns))})", count)
    return f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES {values}'


@lru_cache
def _update_sql(model: type[Model], columns: tuple[str, ...], count: int) -> str:
    # No row reaches an ELSE, but it tells PostgreSQL the type of the values beside it.
    whens = "WHEN %s THEN %s " * count
    sets = ", ".join(f'"{column}" = CASE id {whens}ELSE "{column}" END' for column in columns)
    return f'UPDATE "{model._meta.db_table}" SET {sets} WHERE id IN ({_repeated("%s", count)})'


def _repeated(text: str, count: int) -> str:
    return ", ".join([text] * count)
