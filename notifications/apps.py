from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "notifications"
    verbose_name = _("Mail")

    def ready(self) -> None:
        from games.services import sweep
        from notifications import confirmations, tasks  # noqa: F401 (a nudge finds a task by name)
        from notifications.outbound import outbox

        sweep.duties.append(outbox.nudge_due)
        sweep.pruners += [outbox.prune, confirmations.prune]
