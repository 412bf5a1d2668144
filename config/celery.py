"""The Celery app. Its settings are the CELERY_* ones in `config.settings`."""

from typing import Any

from celery import Celery, signals
from django.apps import apps
from django.db import close_old_connections

# Celery's Django fix-up is left out: it would reconnect to the database for every task.
app = Celery("turnpost", fixups=[], task_cls="celery.contrib.django.task:DjangoTask")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(lambda: [config.name for config in apps.get_app_configs()])
app.set_default()


@signals.task_prerun.connect
def drop_broken_connections(task: Any, **details: Any) -> None:
    if not task.request.is_eager:
        close_old_connections()


@signals.setup_logging.connect
def keep_djangos_logging(**details: Any) -> None:
    """Celery sets up logging of its own unless this signal has a receiver."""
