"""The card table of Caliber 45."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE

pytestmark = pytest.mark.browser

# The boldest comes first.
PREFERENCE = ("shoot", "fire", "ride", "discard", "rob", "pay", "mustang", "flee", "die")


def play_boldly(page):
    """Makes one move by clicking."""
    offered = page.locator("#board [data-action]").evaluate_all(
        "all => all.map(b => b.dataset.action)"
    )
    cactus = page.locator("#board [name=card][value=cactus]").first
    action = next(a for a in PREFERENCE if a in offered and (a != "discard" or cactus.count()))
    button = page.locator(f"#c45-{action}")
    if action in ("discard", "rob"):
        expect(button).to_be_disabled()
        (cactus if action == "discard" else page.locator("#board [name=place]").last).check()
    if action == "shoot":
        page.locator("#board [name=target]").last.check()
    if action in ("shoot", "fire"):
        for card in page.locator("#board [name=card]").all():
            card.check()
    button.click()


@pytest.mark.parametrize(
    ("bots", "device"),
    [
        (1, {"viewport": DESKTOP}),
        (7, {"viewport": PHONE, "color_scheme": "dark", "locale": "ru"}),
    ],
    ids=["duel", "crowded-phone"],
)
def test_a_game_is_played_to_the_end_by_clicking(open_tab, bots, device):
    tab = open_tab(**device)
    tab.sign_in("Ann")
    game = tab.new_game("caliber45", bots=bots, option_target=300_000)
    page, checked = tab.page, set()
    expect(page.locator(".c45-seat")).to_have_count(bots + 1)
    while tab.await_turn():
        expect(page.locator(".message.error")).to_have_count(0)
        if (kind := page.locator("#board [data-action]").first.get_attribute("id")) not in checked:
            checked.add(kind)
            tab.check_page()
        play_boldly(page)
    expect(page.locator(".c45-seat.lit").first).to_be_visible()
    expect(page.locator("#board [form=move]")).to_have_count(0)

    page.goto(f"/games/{game}/replay/?seq=1")
    expect(page.locator(".c45-open")).to_have_count(bots + 1)
    expect(page.locator(".c45-money .face")).to_have_count(34)
    tab.check_page()


def test_a_robbery_is_led_by_keyboard_and_drops_the_picked_card(ann):
    ann.new_game("caliber45", bots=1)
    page = ann.page
    while ann.await_turn() and not page.locator("#c45-rob").count():
        page.locator("#c45-stay").click()
    page.locator("#board [name=card]").first.focus()
    page.keyboard.press("Space")
    expect(page.locator("#board [name=card]:checked")).to_have_count(1)

    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    place = page.locator("#board [name=place]").nth(1).get_attribute("value")
    expect(page.locator("#board [name=card]:checked")).to_have_count(0)
    page.locator("#c45-rob").press("Enter")
    expect(page.locator("#history")).to_contain_text(f"Ann leads a robbery of place {place} ")
