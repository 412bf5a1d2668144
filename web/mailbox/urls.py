from django.urls import path

from web.mailbox import views

app_name = "mailbox"
urlpatterns = [
    path("", views.latest, name="latest"),
    path("list/", views.listing, name="list"),
    path("write/", views.write, name="write"),
    path("<int:letter_id>/", views.letter, name="letter"),
    path("<int:letter_id>/html/", views.html_part, name="html"),
    path("<int:letter_id>/attachment/", views.attachment, name="attachment"),
]
