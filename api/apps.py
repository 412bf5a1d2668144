from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "api"
    verbose_name = "API"

    def ready(self) -> None:
        from api import idempotency
        from games.services.accounts import leaving, tokens
        from games.services.jobs import sweep

        sweep.pruners.append(idempotency.prune)
        leaving.data_sources.append(tokens.personal_data)
