from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        # Tasks are sent by name, in the web process too.
        from games import tasks  # noqa: F401
        from games.services.accounts import leaving
        from games.services.core import happenings
        from games.services.ratings import counting, records

        happenings.listeners.append(counting.LISTENER)
        leaving.data_sources.append(records.personal_data)
