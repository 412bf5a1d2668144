from django.utils.translation import gettext as _

from api.endpoint import Endpoint, operation
from api.shapes.account import Outcome
from api.shapes.webhooks import AddedWebhook, NewWebhook, Webhook, WebhookPage
from notifications.outbound.webhooks import subscriptions


class WebhookList(Endpoint):
    @operation("list_webhooks")
    def get(self) -> WebhookPage:
        """Your webhooks, without their secrets."""
        webhooks = self.player.webhooks.order_by("pk")
        return WebhookPage(results=[Webhook.of(each) for each in webhooks], next=None)

    @operation("add_webhook", status=201, errors=(409,))
    def post(self, body: NewWebhook) -> AddedWebhook:
        """Have your turns, your news and the ends of your games posted to a URL."""
        return AddedWebhook.of(subscriptions.add(self.player, body.url, body.format))


class WebhookDetail(Endpoint):
    @operation("remove_webhook", status=204)
    def delete(self, webhook_id: int) -> None:
        """Remove a webhook, with all that still waits for it."""
        subscriptions.remove(self.player, webhook_id)


class SwitchOn(Endpoint):
    @operation("switch_webhook_on")
    def post(self, webhook_id: int) -> Webhook:
        """Switch on a webhook that had failed for good.

        What it could not be told is sent again.
        """
        return Webhook.of(subscriptions.switch_on(self.player, webhook_id))


class Test(Endpoint):
    @operation("test_webhook", status=202)
    def post(self, webhook_id: int) -> Outcome:
        """Have a test message sent.

        It is tried once. The webhook's `tried_at` and `error` then say how it went.
        """
        subscriptions.send_test(self.player, webhook_id)
        return Outcome(_("A test message is on its way."))
