"""The statements that every move sends, each compiled once.

The ORM takes several times longer to compile one of them than the database takes to run it.
Anything that is not on the path of a move uses querysets as usual.
"""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from django.db import transaction
from django.db.backends.signals import connection_created
from django.db.models import BigIntegerField, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL
from django.dispatch import receiver
from psycopg.pq import Format
from psycopg.types.json import set_json_loads
from psycopg.types.numeric import Int8BinaryDumper

M = TypeVar("M", bound=Model)
Fields = tuple["Field[Any, Any]", ...]


class Lookup(Generic[M]):
    """`Lookup(queryset, "name")(value)` is `list(queryset.filter(name=value))`.

    The queryset may lock its rows, order them, and select the related ones by foreign keys.
    """

    def __init__(self, queryset: QuerySet[M], field: str) -> None:
        self._queryset = queryset.filter(**{field: RawSQL("%s", ())})

    def __call__(self, value: int | str) -> list[M]:
        if isinstance(value, int) and abs(value) > BigIntegerField.MAX_BIGINT:
            return []
        return self._compiled.fetch(value)

    @cached_property
    def _compiled(self) -> "_Select":
        return _Select(self._queryset)


class _Select:
    """What iterating over a queryset works out anew each time. It leans on the ORM's compiler."""

    def __init__(self, queryset: QuerySet[Any]) -> None:
        compiler: Any = queryset.query.clone().get_compiler(queryset.db)
        self._sql, constants = compiler.as_sql()
        assert not constants, "a lookup has one value, and no other filter"
        columns = [column for column, _sql, _alias in compiler.select]
        # PostgreSQL's values need no converting, once `_execute` has had them read.
        is_raw = compiler.connection.vendor != "postgresql"
        self._converters = compiler.get_converters(columns) if is_raw else {}
        self._convert = compiler.apply_converters
        self._layout = _Layout(compiler.klass_info, columns, queryset.db)

    def fetch(self, value: int | str) -> list[Any]:
        rows = _execute(self._sql, [value]).fetchall()
        if self._converters:
            rows = self._convert(rows, self._converters)
        return [self._layout.instance(row) for row in rows]


class _Layout:
    """Where the columns of a model, and of its related ones, lie in a row."""

    def __init__(self, selected: dict[str, Any], columns: Sequence[Any], alias: str) -> None:
        places = selected["select_fields"]
        self._model, self._alias = selected["model"], alias
        self._places = slice(places[0], places[-1] + 1)
        self._names = [column.target.attname for column in columns[self._places]]
        self._related = {
            each["field"].name: _Layout(each, columns, alias)
            for each in selected.get("related_klass_infos", ())
        }

    def instance(self, row: Sequence[Any]) -> Any:
        """Made as unpickling makes one, since `__init__` would set the fields one by one."""
        found = self._model.__new__(self._model)
        vars(found).update(zip(self._names, row[self._places], strict=True))
        found._state = state = ModelState()
        state.adding, state.db = False, self._alias
        state.fields_cache = {name: each.instance(row) for name, each in self._related.items()}
        return None if found.pk is None else found


class Write(NamedTuple):
    sql: str
    values: list[Any]


def insert(rows: Sequence[Model]) -> Write | None:
    """As `bulk_create`, for a few rows that need not learn their ids."""
    if not rows:
        return None
    sql, fields = _insert_sql(type(rows[0]), len(rows))
    database = transaction.get_connection()
    return Write(sql, [_value(row, field, database) for row in rows for field in fields])


def update(rows: Sequence[Model], names: Collection[str]) -> Write | None:
    """As `bulk_update`, for a few rows."""
    if not (rows and names):
        return None
    sql, fields = _update_sql(type(rows[0]), frozenset(names), len(rows))
    database, values = transaction.get_connection(), []
    for field in fields:
        for row in rows:
            value = _value(row, field, database)
            values += [row.pk, value] if len(rows) > 1 else [value]
    return Write(sql, values + [row.pk for row in rows])


def send(*given: Write | None) -> None:
    """Writes to different tables. PostgreSQL takes them all in one round trip."""
    writes = [write for write in given if write]
    database = transaction.get_connection()
    if database.vendor == "postgresql" and len(writes) > 1:
        values = [value for write in writes for value in write.values]
        writes = [Write(_joined(*(write.sql for write in writes)), values)]
    for write in writes:
        _execute(*write)


def _execute(sql: str, values: list[Any]) -> Any:
    """psycopg keeps what it has learnt of a statement in its cursor, so each keeps its own."""
    database: Any = transaction.get_connection()
    if database.vendor != "postgresql":
        cursor = database.cursor()
    else:
        database.close_if_health_check_failed()
        database.ensure_connection()
        cursor = database.kept_cursor(sql, database.queries_logged)
    cursor.execute(sql, values)
    return cursor


@receiver(connection_created)
def _keep_cursors(connection: Any, **details: Any) -> None:
    @lru_cache
    def kept_cursor(sql: str, is_logged: bool) -> Any:
        cursor = connection.cursor()
        cursor.cursor.format = Format.BINARY  # read in C, where Django's own loaders are Python
        set_json_loads(msgspec.json.decode, cursor.cursor)
        # Else each id is typed by its size, and each mix of sizes is a statement to plan anew.
        cursor.cursor.adapters.register_dumper(int, Int8BinaryDumper)
        return cursor

    connection.kept_cursor = kept_cursor


def _value(row: Model, field: "Field[Any, Any]", database: Any) -> Any:
    return field.get_db_prep_save(vars(row)[field.attname], database)


@lru_cache
def _insert_sql(model: type[Model], count: int) -> tuple[str, Fields]:
    fields = tuple(field for field in model._meta.concrete_fields if not field.primary_key)
    names = ", ".join(f'"{field.column}"' for field in fields)
    values = _repeated(f"({_repeated('%s', len(fields))})", count)
    return f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES {values}', fields


@lru_cache
def _update_sql(model: type[Model], names: frozenset[str], count: int) -> tuple[str, Fields]:
    fields = tuple(field for field in model._meta.concrete_fields if field.attname in names)
    sets = ", ".join(f'"{field.column}" = {_by_id(field, count)}' for field in fields)
    table, ids = model._meta.db_table, _repeated("%s", count)
    return f'UPDATE "{table}" SET {sets} WHERE id IN ({ids})', fields


def _by_id(field: "Field[Any, Any]", count: int) -> str:
    # No row reaches the ELSE, but it tells PostgreSQL the type of the values beside it.
    whens = "WHEN %s THEN %s " * count
    return f'CASE id {whens}ELSE "{field.column}" END' if count > 1 else "%s"


@lru_cache
def _joined(*statements: str) -> str:
    parts = (f"part{number} AS ({sql})" for number, sql in enumerate(statements[:-1]))
    return f"WITH {', '.join(parts)} {statements[-1]}"


def _repeated(text: str, count: int) -> str:
    return ", ".join([text] * count)
