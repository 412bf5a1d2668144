"""Chromium at a real site: a tab that notes every complaint, and the steps that tests share."""

import re
import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.relay import text_of
from tests.support.waiting import PATIENCE

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1366, "height": 900}


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "the browser tests need `chromium` on the PATH"
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


class Tab:
    """One person's browser. `page` is Playwright's, and `complaints` must end up empty."""

    def __init__(self, browser, site, relay, **options):
        self.site, self.relay = site, relay
        self.context = browser.new_context(**{"base_url": site.url, "viewport": DESKTOP} | options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.complaints = []
        self._expected = []
        self.page.on("console", self._hear)
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("request", self._watch)

    def expect_error(self, words):
        """Chromium logs every failed request as an error, also those that a test wants."""
        self._expected.append(words)

    def sign_in(self, name):
        """A newcomer at NAME@example.org, by the link in their letter."""
        self.page.goto("/sign-in/")
        self.finish_signing_in(name)

    def finish_signing_in(self, name):
        page, address = self.page, f"{name.lower()}@example.org"
        page.locator("[name=email]").fill(address)
        page.locator("main .primary").click()
        letter = self.relay.take(to=address, kind="code")
        page.goto(re.search(r"http\S+/sign-in/\w+/", text_of(letter))[0])
        page.locator("main .primary").click()
        page.wait_for_url("/hello/")
        page.locator("[name=name]").fill(name)
        page.locator("main .primary").click()
        page.wait_for_url(lambda url: "/hello/" not in url)

    def new_game(self, ruleset, **fields):
        """Fills in the form by its fields' names (bots=3, option_turns=5); gives the game's id."""
        self.page.goto(f"/games/new/{ruleset}/")
        for name, value in fields.items():
            field = self.page.locator(f"[name={name}]")
            if self.page.locator(f"select[name={name}]").count():
                field.select_option(str(value))
            elif isinstance(value, bool):
                field.set_checked(value)
            else:
                field.fill(str(value))
        self.page.locator("main .primary").click()
        self.page.wait_for_url(re.compile(r"/games/\d+/$"))
        return int(self.page.url.split("/")[-2])

    def await_turn(self):
        """Waits until the page has settled on this player's move (True) or the end (False)."""
        self.page.wait_for_selector("body:not([aria-busy]) .standing:is(.yours, .over)")
        return not self.page.locator(".standing.over").count()

    def type_command(self, command):
        self.page.locator("#command").fill(command)
        self.page.locator("#command").press("Enter")
        self.page.wait_for_selector("body:not([aria-busy])")

    def check_page(self):
        """axe-core finds nothing serious, and nothing sticks out sideways."""
        # Its preloading copies imported stylesheets into inline ones, which our policy blocks.
        options = {"resultTypes": ["violations"], "preload": False}
        found = Axe().run(self.page, options=options).response["violations"]
        serious = [
            (rule["id"], [node["html"][:200] for node in rule["nodes"][:3]])
            for rule in found
            if rule["impact"] in ("serious", "critical")
        ]
        assert not serious, (self.page.url, serious)
        excess = self.page.evaluate("document.documentElement.scrollWidth - innerWidth")
        assert excess <= 0, f"{self.page.url} is {excess} px too wide"

    def _hear(self, message):
        is_expected = any(words in message.text for words in self._expected)
        if message.type == "error" and not is_expected:
            self.complaints.append(f"{message.text} ({message.location['url']})")

    def _watch(self, request):
        if not request.url.startswith((self.site.url, "data:", "blob:")):
            self.complaints.append(f"a request to another host: {request.url}")
