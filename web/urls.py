from django.urls import path

from web.views import game, rules

app_name = "web"
urlpatterns = [
    path("games/<int:game_id>/", game.game, name="game"),
    path("games/<int:game_id>/revision/", game.revision, name="revision"),
    path("rules/<slug:name>/", rules.rules, name="rules"),
    path("rules/<slug:name>/sample.<slug:language>.png", rules.picture, name="picture"),
    path("rules/<slug:name>/data.<int:version>.json", rules.data, name="data"),
]
