"""The tables as some set of migrations left them, which need not be today's."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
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


def build(migrations: Collection[Migration]) -> None:
    """Applies just these to a database that has no tables."""
    executor = MigrationExecutor(connection)
    every = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, back) for step, back in every if (step.app_label, step.name) in migrations]
    executor.migrate(None, plan)


def models_after(migrations: Collection[Migration]) -> dict[str, Model]:
    """Every model that has a table, by its label."""
    loader = MigrationLoader(None)
    apps = loader.project_state([each for each in migrations if each in loader.graph.nodes]).apps
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }
