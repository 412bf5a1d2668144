"""What the pages' own scripts do. The boards have their tests beside these."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def own_moves(tab):
    return tab.page.locator("#history code")


def test_from_a_letter_to_a_game_its_end_and_its_replay(ann):
    page = ann.page
    ann.new_game("rat", bots=3, option_rat="2", option_turns=5)
    while ann.await_turn():
        ann.type_command("pass")
    page.get_by_role("link", name="See the replay").click()

    stepper = page.locator("#stepper h2")
    expect(stepper).to_contain_text("step 1 of")
    first_board = page.locator("#board").inner_text()
    page.evaluate("window.isSamePage = true")
    page.get_by_role("link", name="Next step").click()
    expect(page.locator("#step")).to_contain_text("hide")
    page.keyboard.press("ArrowRight")
    expect(stepper).to_contain_text("step 3 of")
    page.locator("#seq").press("End")
    expect(stepper).to_contain_text(re.compile(r"step (\d+) of \1"))
    assert page.locator("#board").inner_text() != first_board
    assert page.evaluate("window.isSamePage")

    expect(page.get_by_text("Verified.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the export").click()
    ann.site.run("verify", download.value.path())


def test_a_page_notices_changes_and_keeps_what_was_typed_and_picked(ann, open_tab):
    bob = open_tab()
    bob.sign_in("Bob")
    game_id = ann.new_game("rat", invite="bob@example.org", bots=2, option_rat="3")
    page = ann.page
    page.locator("#command").fill("blue Cy")

    bob.page.goto(f"/games/{game_id}/")
    bob.page.get_by_role("button", name="Join").click()
    assert ann.await_turn()
    expect(page.locator("#command")).to_have_value("blue Cy")

    page.locator("#action-red summary").click()
    page.locator("#red-country").select_option("Malta")
    page.locator("#talk-listener").select_option("tell Bob")
    page.locator("#talk-text").fill("Half a thou")
    bob.type_command("say <i>Ready</i>?")
    expect(page.locator("#said")).to_contain_text("<i>Ready</i>?")
    page.keyboard.type("ght")
    expect(page.locator("#talk-text")).to_have_value("Half a thought")
    expect(page.locator("#talk-listener")).to_have_value("tell Bob")
    expect(page.locator("#red-country")).to_be_visible()
    expect(page.locator("#red-country")).to_have_value("Malta")


def test_a_slow_double_click_does_not_play_the_next_turn(ann):
    page = ann.page
    ann.new_game("rat", bots=3, option_rat="2")
    assert ann.await_turn()
    page.locator("#action-pass summary").click()
    button = page.locator("#form-pass button")
    button.click()
    page.wait_for_selector("body[data-decision=turn-2]:not([aria-busy])")
    button.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert ann.await_turn()
    page.reload()
    expect(own_moves(ann)).to_have_text(["pass"])


def test_a_refusal_and_a_lost_connection_are_told_and_keep_the_command(ann):
    page = ann.page
    ann.new_game("rat", bots=3, option_rat="2")
    assert ann.await_turn()
    ann.expect_error("status of 422")
    ann.type_command("blue Atlantis")
    expect(page.locator("#messages")).to_contain_text("no country “Atlantis”")
    expect(page.locator("#command")).to_have_value("blue Atlantis")

    ann.expect_error("ERR_INTERNET_DISCONNECTED")
    ann.context.set_offline(True)
    ann.type_command("blue Malta")
    expect(page.locator("#messages")).to_contain_text("may not have reached the server")
    ann.context.set_offline(False)
    page.locator("#command").press("Enter")
    expect(own_moves(ann)).to_have_text(["blue Malta"])
    expect(page.locator("#command")).to_have_value("")


def test_a_move_is_made_with_javascript_off(open_tab):
    tab = open_tab(java_script_enabled=False)
    tab.sign_in("Ann")
    tab.new_game("rat", bots=3, option_rat="1")
    tab.page.locator("#action-hide summary").click()
    tab.page.locator("#form-hide").get_by_label("Malta").check()
    tab.page.locator("#form-hide button").click()
    expect(own_moves(tab)).to_contain_text(["hide Malta"])


def test_with_no_settings_one_click_puts_a_newcomer_in_either_game(make_site, open_tab):
    site = make_site(TURNPOST_BASE_URL=None, TURNPOST_MAIL_ADDRESS=None)
    site.serve()
    for title in ("The Rat", "Caliber 45"):
        tab = open_tab(site)
        tab.page.goto("/")
        tab.page.get_by_role("region", name=title).get_by_text("Play against bots now").click()
        assert tab.await_turn()
        expect(tab.page.locator("h1")).to_contain_text(title)
    for path in ("/mailbox/", "/api/v1/docs/", "/admin/login/"):
        assert tab.page.goto(path, wait_until="networkidle").ok
