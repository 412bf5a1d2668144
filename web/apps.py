from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "web"

    def ready(self) -> None:
        from games.services import sweep
        from web import once, visitors

        sweep.pruners.extend([once.prune, visitors.prune_sessions])
