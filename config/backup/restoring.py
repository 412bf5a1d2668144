"""Builds a site from a backup: its tables as they were, its rows, then any newer migrations."""

from collections.abc import Iterator
from typing import IO

from django.conf import settings
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from config import secret
from config.backup import archive
from config.backup.archive import BackupError, Header, Row, TableHeader
from config.database import schema
from config.database.migrating import migrate_once, refuse_unfit_database, schema_lock
from config.environment import values

BATCH_ROWS = 100
# A site that was started but never used has bookkeeping of its own, and none of these.
SIGNS_OF_USE = ("games.player", "games.game")


def restore(file: IO[bytes]) -> Header:
    header = archive.read_header(file)
    _refuse_unusable(header)
    for _ in archive.read_body(file):
        pass  # damage must show before anything is changed
    with schema_lock():
        refuse_unfit_database()
        _drop_unused_tables()
        schema.build(header.migrations)
        with transaction.atomic():
            _load(file, schema.models_after(header.migrations))
            if not values.text("SECRET_KEY"):
                secret.replace(settings.TURNPOST_DATA_DIR, header.secret_key)
    migrate_once()
    return header


def _refuse_unusable(header: Header) -> None:
    if schema.unknown(header.migrations):
        raise BackupError("This backup was made by a newer Turnpost. Upgrade, and try again.")
    if values.text("SECRET_KEY", header.secret_key) != header.secret_key:
        raise BackupError(
            "SECRET_KEY is not the key in this backup, so letters already sent could not be "
            "answered. Unset it: the backup's key is then put in the data folder."
        )


def _drop_unused_tables() -> None:
    models = schema.models_after(schema.applied())
    if any(models[label]._base_manager.exists() for label in SIGNS_OF_USE if label in models):
        raise BackupError(
            "This site is not empty: it has players or games. "
            "Restore into a new TURNPOST_DATA_DIR or a new database."
        )
    with connection.schema_editor() as editor:
        for model in models.values():
            if not model._meta.auto_created:  # those go with the model that they belong to
                editor.delete_model(model)
        if models:
            MigrationRecorder(connection).flush()


def _load(file: IO[bytes], models: dict[str, schema.Model]) -> None:
    with connection.cursor() as cursor:
        for model in models.values():  # of whatever the migrations put there
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        for table, rows in _batches(file):
            try:
                _insert(models[table.model], table.fields, rows)
            except (DataError, IntegrityError, LookupError) as error:
                raise BackupError(f"The rows of {table.model} do not fit here: {error}") from None
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _batches(file: IO[bytes]) -> Iterator[tuple[TableHeader, list[Row]]]:
    table, rows = TableHeader("", []), list[Row]()
    for item in archive.read_body(file):
        if rows and (isinstance(item, TableHeader) or len(rows) == BATCH_ROWS):
            yield table, rows
            rows = []
        if isinstance(item, TableHeader):
            table = item
        else:
            rows.append(item)
    if rows:
        yield table, rows


def _insert(model: schema.Model, names: list[str], rows: list[Row]) -> None:
    """In SQL, since `bulk_create` would stamp `auto_now` fields anew."""
    quote = connection.ops.quote_name
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields = [by_name[name] for name in names]
    columns = ", ".join(quote(field.column) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    values = [
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})", values
        )
