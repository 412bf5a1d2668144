"""An update of a game's page keeps what the player was doing."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_picked_card_and_words_typed_during_a_send_outlast_a_new_board(ann):
    game = ann.new_game("caliber45", bots=1, option_orders="table")
    page = ann.page
    while ann.await_turn() and not page.locator("#board [name=card]").count():
        page.locator("#c45-stay").click()
    card = page.locator("#board [name=card]").last
    card.check()

    held = []
    page.route(f"**/games/{game}/", lambda route: held.append(route), times=1)
    page.locator("#command").fill("pause")
    with page.expect_request(f"**/games/{game}/"):
        page.keyboard.press("Enter")
    page.locator("#command").fill("resu")
    answer = held[0].fetch()
    held[0].fulfill(response=answer, body=answer.text().replace('id="c45"', 'id="c45" data-new'))

    expect(page.locator("#c45[data-new]")).to_be_visible()
    expect(card).to_be_checked()
    expect(page.locator("#command")).to_have_value("resu")
