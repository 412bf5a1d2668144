import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

pytestmark = pytest.mark.browser


def test_a_host_puts_a_lobby_right_calls_it_off_and_asks_again(open_tab, relay):
    ann, bob = open_tab(viewport=PHONE), open_tab()
    ann.sign_in("Ann")
    bob.sign_in("Bob")
    game_id = ann.new_game("rat", empty_seats=4)
    page, seats = ann.page, ann.page.locator("#seats")
    ann.expect_error("status of 400")

    page.locator("[name=option_turns]").fill("9")
    page.locator("#invitees").fill("Bob <bob@example.org>, cy.example.org")
    page.locator("#invitees").press("Enter")
    expect(page.locator("#messages")).to_contain_text("“cy.example.org” is not an email address")
    expect(page.locator("#invitees")).to_have_value("Bob <bob@example.org>, cy.example.org")
    page.locator("#invitees").fill("Bob <bob@example.org>")
    page.locator("#add-bot").click()
    expect(seats).to_contain_text("Bot1")
    expect(page.locator("#invitees")).to_have_value("")
    ann.check_page()
    bob.page.goto(f"/games/{game_id}/")
    expect(bob.page.locator(".facts")).to_contain_text("Turns9")

    page.get_by_role("button", name="Remove Bot1").click()
    expect(seats).not_to_contain_text("Bot1")
    expect(page.get_by_role("button", name="Yes, call it off")).to_be_hidden()
    bob.expect_error("status of 4")
    page.locator("#call-off summary").click()
    page.get_by_role("button", name="Yes, call it off").click()
    expect(bob.page.locator("main")).to_contain_text("The game was called off.")
    bob.check_page()
    ann.check_page()

    page.locator("#rematch").click()
    page.wait_for_url(f"/games/{game_id + 1}/")
    expect(seats).to_contain_text("invited")
