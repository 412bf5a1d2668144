"""Plain SQL for the few reads and writes that every move makes.

The ORM takes several times longer to compile one of them than PostgreSQL takes to run it. Columns
and conversions come from the models' fields, so a new field needs no change here. Anything that is
not on the path of a move uses querysets.
"""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Field, Model

M = TypeVar("M", bound=Model)
Fields = list["Field[Any, Any]"]
Statement = tuple[str, list[Any]]


class Lookup(Generic[M]):
    """`Lookup(Seat, "game")(7)` is `list(Seat.objects.filter(game=7))`.

    `related` names foreign keys to select with each row. On SQLite it runs that very queryset.
    """

    def __init__(
        self,
        model: type[M],
        by: str,
        *,
        related: Sequence[str] = (),
        order: str = "id",
        lock: bool = False,
    ) -> None:
        self._model, self._by, self._order, self._lock = model, by, order, lock
        self._related = related

    def __call__(self, value: int | str) -> list[M]:
        if isinstance(value, int) and abs(value) > BigIntegerField.MAX_BIGINT:
            return []
        database = connections[DEFAULT_DB_ALIAS]
        if database.vendor != "postgresql":
            rows = self._model._default_manager.filter(**{self._by: value}).order_by(self._order)
            return list(rows.select_related(*self._related) if self._related else rows)
        with database.cursor() as cursor:
            cursor.execute(self._sql, [value])
            return [self._instance(row, database) for row in cursor.fetchall()]

    def _instance(self, row: Sequence[Any], database: Any) -> M:
        own, *others = self._columns
        found: M = own.instance(row, database)
        for name, columns in zip(self._related, others, strict=True):
            setattr(found, name, columns.instance(row, database))
        return found

    def _field(self, name: str) -> Any:
        return self._model._meta.get_field(name)

    @cached_property
    def _columns(self) -> list["_Columns"]:
        parts = [_Columns(self._model, "t0", 0)]
        for number, key in enumerate(map(self._field, self._related), 1):
            parts.append(_Columns(key.related_model, f"t{number}", parts[-1].end))
        return parts

    @cached_property
    def _sql(self) -> str:
        # OFFSET 0 has each related row found by its id. With a plain join and stale statistics,
        # PostgreSQL may plan to read a whole table in order until it meets the row.
        joins = [
            f'LEFT JOIN LATERAL (SELECT * FROM "{key.related_model._meta.db_table}" '
            f'WHERE "{key.target_field.column}" = t0."{key.column}" OFFSET 0) t{number} ON true'
            for number, key in enumerate(map(self._field, self._related), 1)
        ]
        return (
            f"SELECT {', '.join(columns.sql for columns in self._columns)} "
            f'FROM "{self._model._meta.db_table}" t0 {" ".join(joins)} '
            f'WHERE t0."{self._field(self._by).column}" = %s '
            f'ORDER BY t0."{self._field(self._order).column}"'
            f"{' FOR NO KEY UPDATE OF t0' if self._lock else ''}"
        )


class _Columns:
    """One model's part of a selected row."""

    def __init__(self, model: type[Model], alias: str, start: int) -> None:
        fields = _fields(model)
        self.sql = ", ".join(f'{alias}."{field.column}"' for field in fields)
        self.end = start + len(fields)
        self._model, self._start = model, start
        self._names = [field.attname for field in fields]
        self._id_place = start + fields.index(model._meta.pk)
        self._converters = [
            (place, field.from_db_value)
            for place, field in enumerate(fields)
            if hasattr(field, "from_db_value")
        ]

    def instance(self, row: Sequence[Any], database: Any) -> Any:
        if row[self._id_place] is None:
            return None
        values = list(row[self._start : self.end])
        for place, convert in self._converters:
            values[place] = convert(values[place], None, database)
        return self._model.from_db(database.alias, self._names, values)


class Writes:
    """Writes to different tables. PostgreSQL takes them all in one statement."""

    def __init__(self) -> None:
        self._database = connections[DEFAULT_DB_ALIAS]
        self._statements: list[Statement] = []

    def insert(self, rows: Sequence[Model]) -> None:
        """As `bulk_create`, for a few rows that need not learn their ids."""
        if rows:
            sql, fields = _insert_sql(type(rows[0]), len(rows))
            self._statements.append((sql, [self._value(r, f) for r in rows for f in fields]))

    def update(self, rows: Sequence[Model], names: Collection[str]) -> None:
        """As `bulk_update`, for a few rows."""
        if rows and names:
            sql, fields = _update_sql(type(rows[0]), frozenset(names), len(rows))
            if len(rows) == 1:
                values = [self._value(rows[0], field) for field in fields]
            else:
                values = [v for f in fields for row in rows for v in (row.pk, self._value(row, f))]
            self._statements.append((sql, [*values, *(row.pk for row in rows)]))

    def send(self) -> None:
        statements = self._statements
        if self._database.vendor == "postgresql" and len(statements) > 1:
            *first, last = (sql for sql, _values in statements)
            parts = ", ".join(f"part{number} AS ({sql})" for number, sql in enumerate(first))
            statements = [(f"WITH {parts} {last}", [v for _sql, each in statements for v in each])]
        for sql, values in statements:
            with self._database.cursor() as cursor:
                cursor.execute(sql, values)

    def _value(self, row: Model, field: "Field[Any, Any]") -> Any:
        return field.get_db_prep_save(getattr(row, field.attname), self._database)


def _fields(model: type[Model]) -> Fields:
    return [field for field in model._meta.fields if field.concrete]


@lru_cache
def _insert_sql(model: type[Model], count: int) -> tuple[str, Fields]:
    fields = [field for field in _fields(model) if not field.primary_key]
    names = ", ".join(f'"{field.column}"' for field in fields)
    values = _repeated(f"({_repeated('%s', len(fields))})", count)
    return f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES {values}', fields


@lru_cache
def _update_sql(model: type[Model], names: frozenset[str], count: int) -> tuple[str, Fields]:
    fields = [field for field in _fields(model) if field.attname in names]
    sets = ", ".join(f'"{field.column}" = {_by_id(field, count)}' for field in fields)
    table, ids = model._meta.db_table, _repeated("%s", count)
    return f'UPDATE "{table}" SET {sets} WHERE id IN ({ids})', fields


def _by_id(field: "Field[Any, Any]", count: int) -> str:
    # No row reaches the ELSE, but it tells PostgreSQL the type of the values beside it.
    whens = "WHEN %s THEN %s " * count
    return f'CASE id {whens}ELSE "{field.column}" END' if count > 1 else "%s"


def _repeated(text: str, count: int) -> str:
    return ", ".join([text] * count)
