from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "web"

    def ready(self) -> None:
        from games.services.jobs import sweep
        from web import submissions, visitors

        sweep.pruners.extend([submissions.prune, visitors.prune_sessions])
