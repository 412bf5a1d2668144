from django.templatetags.static import static
from django.urls import path
from django.views.generic import RedirectView

from web.views import access, account, clock, game, games, replay, rules, webhooks

app_name = "web"
urlpatterns = [
    path("", games.home, name="home"),
    path("favicon.ico", RedirectView.as_view(url=static("web/icon.svg"))),
    path("language/", access.set_language, name="language"),
    path("sign-in/", access.SignIn.as_view(), name="sign-in"),
    path("sign-in/code/", access.SignInCode.as_view(), name="sign-in-code"),
    path("sign-in/local/", access.sign_in_locally, name="sign-in-locally"),
    path("sign-in/<slug:secret>/", access.sign_in_link, name="sign-in-link"),
    path("sign-out/", access.sign_out, name="sign-out"),
    path("hello/", access.Introduction.as_view(), name="introduction"),
    path("confirm/<slug:action>/", account.Confirm.as_view(), name="confirm"),
    path("settings/", account.Preferences.as_view(), name="settings"),
    path("settings/addresses/", account.Addresses.as_view(), name="addresses"),
    path("settings/addresses/remove/", account.remove_alias, name="remove-alias"),
    path("settings/addresses/resume/", account.resume_letters, name="resume-letters"),
    path("settings/holidays/", clock.Holidays.as_view(), name="holidays"),
    path("settings/holidays/cancel/", clock.cancel_holidays, name="cancel-holidays"),
    path("settings/calendar/", clock.change_calendar, name="calendar"),
    path("settings/tokens/", account.Tokens.as_view(), name="tokens"),
    path("settings/tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("settings/webhooks/", webhooks.Webhooks.as_view(), name="webhooks"),
    path("settings/webhooks/<int:webhook_id>/", webhooks.change, name="webhook"),
    path("settings/account/", account.account, name="account"),
    path("settings/account/data/", account.personal_data, name="personal-data"),
    path("games/", games.my_games, name="games"),
    path("games/open/", games.open_games, name="open-games"),
    path("games/new/", games.choose_ruleset, name="choose"),
    path("games/new/<slug:name>/", games.NewGame.as_view(), name="new-game"),
    path("games/new/<slug:name>/bots/", games.play_bots, name="play-bots"),
    path("games/<int:game_id>/", game.game, name="game"),
    path("games/<int:game_id>/revision/", game.revision, name="revision"),
    path("games/<int:game_id>/history/", replay.whole_history, name="history"),
    path("games/<int:game_id>/replay/", replay.replay, name="replay"),
    path("games/<int:game_id>/export/", replay.export, name="export"),
    path("rules/<slug:name>/", rules.rules, name="rules"),
    path("rules/<slug:name>/<int:version>/", rules.rules, name="rules"),
    path("rules/<slug:name>/sample.<slug:language>.png", rules.picture, name="picture"),
    path("rules/<slug:name>/data.<int:version>.json", rules.data, name="data"),
    path("rules/<slug:name>/search.<int:version>.json", rules.search, name="search"),
]
