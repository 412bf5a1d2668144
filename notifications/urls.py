from django.urls import path

from notifications.inbound.transports import providers
from notifications.outbound.delivery import unsubscribing

urlpatterns = [
    path("anymail/<path:route>", providers.webhook),
    path("unsubscribe/<str:key>/", unsubscribing.unsubscribe, name="unsubscribe"),
]
