import re

import pytest

from tests.support.browser import PHONE
from tests.support.relay import text_of

pytestmark = pytest.mark.browser

FOR_VISITORS = ["/", "/games/new/", "/rules/rat/", "/rules/caliber45/", "/nowhere/", "/sign-in/"]
FOR_PLAYERS = [
    "/hello/",
    "/games/",
    "/games/open/",
    "/games/new/rat/",
    "/games/new/caliber45/",
    "/settings/",
    "/settings/addresses/",
    "/settings/tokens/",
    "/settings/webhooks/",
    "/settings/account/",
    "/confirm/resign/",
]


@pytest.mark.parametrize(
    "options",
    [{"locale": "en"}, {"locale": "ru", "viewport": PHONE, "color_scheme": "dark"}],
    ids=["desktop-light-english", "phone-dark-russian"],
)
def test_axe_finds_nothing_serious_on_any_page(open_tab, relay, options):
    tab, guest = open_tab(**options), open_tab(**options)
    page = tab.page

    def check(*paths):
        for path in paths:
            page.goto(path)
            tab.check_page()

    tab.expect_error("status of 404")
    check(*FOR_VISITORS)
    page.locator("[name=email]").fill("bob@example.org")
    page.locator("main .primary").click()
    letter = relay.take(to="bob@example.org", kind="code")
    check("/sign-in/code/", re.search(r"/sign-in/\w+/", text_of(letter))[0])

    tab.sign_in("Ann")
    guest.sign_in("Cy")
    lobby = tab.new_game("caliber45", empty_seats=1, is_open=True)
    tab.check_page()
    check(*FOR_PLAYERS)
    guest.page.goto(f"/games/{lobby}/")
    guest.check_page()
    guest.page.locator("#join button").click()
    guest.page.wait_for_selector("#seat form")
    guest.type_command("say Good luck")
    check(f"/games/{lobby}/", f"/games/{lobby}/replay/")

    hunt = tab.new_game("rat", bots=3, option_rat="2", option_turns=5)
    assert tab.await_turn()
    page.evaluate("document.querySelectorAll('#moves details').forEach((d) => (d.open = true))")
    tab.check_page()
    while tab.await_turn():
        tab.type_command("pass")
    tab.check_page()
    check(f"/games/{hunt}/replay/?seq=9")
