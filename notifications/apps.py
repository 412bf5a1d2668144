from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "notifications"
    verbose_name = _("Mail")

    def ready(self) -> None:
        from games.services import clock, cues, jobs, leaving, sweep
        from notifications import aliases, confirmations, mailbox, tasks  # noqa: F401 (found by name)
        from notifications.inbound import inbox
        from notifications.inbound.transports import polling
        from notifications.models import Delivery, IncomingMail, PolledMailbox
        from notifications.outbound import briefs, listener, mailing, outbox, records
        from notifications.outbound.webhooks import channel, subscriptions, topics
        from notifications.outbound.webhooks import listener as webhook_listener

        outbox.channels[briefs.CHANNEL] = mailing.CHANNEL
        outbox.channels[topics.CHANNEL] = channel.CHANNEL
        cues.listeners += [listener.hear, webhook_listener.hear]
        clock.reply_checks += [inbox.holds_deadline, polling.holds_deadline]
        jobs.timers[Delivery] = ("wake_at", "due_at")
        jobs.timers[IncomingMail] = ("wake_at", "postponed_until")
        jobs.timers[PolledMailbox] = ("wake_at", "held_until", "read_until")
        leaving.data_sources += [records.personal_data, aliases.personal_data, inbox.personal_data]
        leaving.data_sources.append(subscriptions.personal_data)
        sweep.duties += [inbox.nudge_due, outbox.nudge_due, polling.nudge_due]
        sweep.pruners += [inbox.prune, outbox.prune, confirmations.prune, mailbox.prune]
