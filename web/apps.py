from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "web"

    def ready(self) -> None:
        from django.contrib.sessions.backends.db import SessionStore

        from games.services.jobs import sweep
        from web import submissions

        sweep.pruners.extend([submissions.prune, SessionStore.clear_expired])
