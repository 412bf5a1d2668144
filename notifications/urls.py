from django.urls import path

from notifications.outbound import unsubscribing

urlpatterns = [
    path("unsubscribe/<str:key>/", unsubscribing.unsubscribe, name="unsubscribe"),
]
