"""The tables as some set of migrations left them, which need not be today's."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]  # an app and a name
Model = Any  # made at run time, from the migrations


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Collection[Migration]) -> list[Migration]:
    """Those that a later release added."""
    loader = MigrationLoader(None)
    return [
        (app, name)
        for app, name in migrations
        if app in loader.migrated_apps and (app, name) not in loader.disk_migrations
    ]


def known(migrations: Collection[Migration]) -> list[Migration]:
    nodes = MigrationLoader(None).graph.nodes
    return [migration for migration in migrations if migration in nodes]


def models_after(migrations: Collection[Migration]) -> dict[str, Model]:
    """Every model that has a table, by its label."""
    apps = MigrationLoader(None).project_state(known(migrations)).apps
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }
