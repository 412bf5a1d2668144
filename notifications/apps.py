from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "notifications"
    verbose_name = _("Mail")

    def ready(self) -> None:
        from games.services import cues, leaving, sweep
        from notifications import confirmations, tasks  # noqa: F401 (a nudge finds a task by name)
        from notifications.outbound import briefs, listener, mailing, outbox, records

        outbox.channels[briefs.CHANNEL] = mailing.CHANNEL
        cues.listeners.append(listener.hear)
        leaving.data_sources.append(records.personal_data)
        sweep.duties.append(outbox.nudge_due)
        sweep.pruners += [outbox.prune, confirmations.prune]
