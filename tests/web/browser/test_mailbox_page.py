import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

pytestmark = pytest.mark.browser


@pytest.fixture
def local_site(make_site):
    site = make_site()
    site.serve("web", "worker", "beat")
    return site


def play_the_first_turn(page):
    page.goto("/mailbox/")
    letter = page.frame_locator("iframe")
    expect(letter.locator("img")).not_to_have_js_property("naturalWidth", 0)
    letter.locator("a[href^='/mailbox/']").first.click()
    expect(page.locator("textarea")).not_to_have_value("")
    page.get_by_role("button", name="Send the reply").click()


def test_a_newcomer_plays_and_the_next_letters_appear_by_themselves(open_tab, local_site):
    tab = open_tab(local_site, viewport=PHONE)
    play_the_first_turn(tab.page)
    expect(tab.page.locator("#letters a")).to_have_count(3)
    expect(tab.page.locator("#letters [aria-current]")).not_to_have_id("letter-1")
    tab.check_page()
    tab.page.get_by_role("link", name="Write a letter").click()
    tab.check_page()


def test_it_works_with_javascript_off(open_tab, local_site):
    page = open_tab(local_site, java_script_enabled=False).page
    play_the_first_turn(page)
    expect(page.locator("#letter-2")).to_be_visible()
