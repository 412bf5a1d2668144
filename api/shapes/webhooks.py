from datetime import datetime
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

from api.shapes.common import Body, Page, shaped
from notifications import models

Format = Annotated[
    Literal["standard", "discord", "slack"],
    Meta(description="The formats for chats carry only what a spectator may see."),
]


class NewWebhook(Body):
    url: Annotated[str, Meta(description="A public https:// URL.")]
    format: Format = "standard"


class Webhook(Struct, kw_only=True):
    id: int
    url: Annotated[str, Meta(description="Its scheme and host alone: the rest may be a secret.")]
    format: Format
    on: Annotated[bool, Meta(description="False once it has failed for good.")]
    created_at: datetime
    tried_at: Annotated[datetime | None, Meta(description="The time of the latest attempt.")]
    error: Annotated[str | None, Meta(description="Why the latest attempt failed, if it did.")]

    @classmethod
    def of(cls, webhook: models.Webhook) -> Self:
        return shaped(
            cls, webhook, url=webhook.shown_url, on=webhook.is_on, error=webhook.error or None
        )


class AddedWebhook(Webhook, kw_only=True):
    secret: Annotated[str, Meta(description="To check signatures with. It is never shown again.")]


class WebhookPage(Page):
    results: list[Webhook]
