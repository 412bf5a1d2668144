from django.urls import path

from notifications.inbound.transports import providers
from notifications.outbound import calendar
from notifications.outbound.delivery import unsubscribing

urlpatterns = [
    path("anymail/<path:route>", providers.webhook),
    path("calendar/<slug:key>.ics", calendar.feed),
    path("unsubscribe/<str:key>/", unsubscribing.unsubscribe, name="unsubscribe"),
]
