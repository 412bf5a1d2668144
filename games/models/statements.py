"""The statements that every move sends, each compiled once.

The ORM takes several times longer to compile one of them than the database takes to run it.
Anything that is not on the path of a move uses querysets as usual.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.db.models import BigIntegerField, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL

from games.models import cursors

M = TypeVar("M", bound=Model)
Fields = tuple["Field[Any, Any]", ...]

VALUE = RawSQL("%s", ())


class Lookup(Generic[M]):
    """`Lookup(rows.filter(name=VALUE))(value)` is `list(rows.filter(name=value))`.

    The queryset may lock its rows, order them, and select the related ones by foreign keys.
    """

    def __init__(self, queryset: QuerySet[M]) -> None:
        self._queryset = queryset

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
        self._uses = self._sql.count("%s")
        columns = [column for column, _sql, _alias in compiler.select]
        is_native = cursors.is_native(compiler.connection)
        self._converters = {} if is_native else compiler.get_converters(columns)
        self._convert = compiler.apply_converters
        self._layout = _Layout(compiler.klass_info, columns, queryset.db)

    def fetch(self, value: int | str) -> list[Any]:
        rows = cursors.execute(
            transaction.get_connection(), self._sql, [value] * self._uses
        ).fetchall()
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
        self._id_place = places[self._names.index(self._model._meta.pk.attname)]
        self._related = {
            each["field"].name: _Layout(each, columns, alias)
            for each in selected.get("related_klass_infos", ())
        }

    def instance(self, row: Sequence[Any]) -> Any:
        """Made as unpickling makes one, since `__init__` would set the fields one by one."""
        if row[self._id_place] is None:
            return None
        found = self._model.__new__(self._model)
        vars(found).update(zip(self._names, row[self._places], strict=True))
        found._state = state = ModelState()
        state.adding, state.db = False, self._alias
        state.fields_cache = related = {}
        for name, each in self._related.items():
            related[name] = each.instance(row)
        return found


class Writes:
    """Writes to different tables. PostgreSQL takes them all in one round trip."""

    def __init__(self) -> None:
        self._database = transaction.get_connection()
        self._writes: list[tuple[str, list[Any]]] = []

    def insert(self, rows: Sequence[Model]) -> None:
        """As `bulk_create`, for a few rows that need not learn their ids."""
        if rows:
            sql, fields = _insert_sql(type(rows[0]), len(rows))
            self._writes.append((sql, [*chain(*(self._values(row, fields) for row in rows))]))

    def update(self, rows: Sequence[Model], names: Collection[str]) -> None:
        """As `bulk_update`, for a few rows."""
        if not (rows and names):
            return
        sql, fields = _update_sql(type(rows[0]), frozenset(names), len(rows))
        ids = [row.pk for row in rows]
        columns: Iterable[Iterable[Any]] = zip(
            *[self._values(row, fields) for row in rows], strict=True
        )
        if len(rows) > 1:
            columns = (chain(*zip(ids, column, strict=True)) for column in columns)
        self._writes.append((sql, [*chain(*columns), *ids]))

    def send(self) -> None:
        writes = self._writes
        if self._database.vendor == "postgresql" and len(writes) > 1:
            statements, values = zip(*writes, strict=True)
            writes = [(_joined(*statements), [*chain(*values)])]
        for write in writes:
            cursors.execute(self._database, *write)

    def _values(self, row: Model, fields: Fields) -> list[Any]:
        own = vars(row)
        if cursors.is_native(self._database):
            return [own[field.attname] for field in fields]
        return [field.get_db_prep_save(own[field.attname], self._database) for field in fields]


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
