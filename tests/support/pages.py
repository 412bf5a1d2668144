"""A visitor with JavaScript off, in this process: they read a page and send its forms."""

from html import unescape
from html.parser import HTMLParser

from django.test import Client
from django.utils.html import strip_tags

from tests.support.tables import person


class _Controls(HTMLParser):
    """Each form's action and hidden fields, and the choices that the page offers by name."""

    def __init__(self, html):
        super().__init__()
        self.forms, self._select = [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append({**attrs, "hidden": {}, "choices": {}})
        elif tag == "input" and attrs.get("type") == "hidden":
            self.forms[-1]["hidden"][attrs["name"]] = attrs.get("value") or ""
        elif tag == "select":
            self._select = attrs.get("name")
        elif self._select and tag == "option" and attrs.get("value"):
            self.forms[-1]["choices"].setdefault(self._select, []).append(attrs["value"])
        elif attrs.get("type") == "checkbox" and "form" not in attrs and "name" in attrs:
            self.forms[-1]["choices"].setdefault(attrs["name"], []).append(attrs.get("value"))

    def handle_endtag(self, tag):
        self._select = None if tag == "select" else self._select


class Page:
    def __init__(self, client, response):
        self.client, self.response = client, response
        self.status, self.path = response.status_code, response.request["PATH_INFO"]
        self.html = response.content.decode()

    @property
    def text(self):
        return " ".join(unescape(strip_tags(self.html)).split())

    @property
    def forms(self):
        return _Controls(self.html).forms

    def form(self, name=None):
        """The form with this id or action, or else the first that posts to the page itself."""
        return next(
            form
            for form in self.forms
            if (name in (form.get("id"), form.get("action")) if name else "action" not in form)
        )

    def send(self, name=None, /, **fields):
        form = self.form(name)
        own = f"{self.path}?{self.response.request['QUERY_STRING']}"
        answer = self.client.post(form.get("action", own), form["hidden"] | fields, follow=True)
        return Page(self.client, answer)

    def command(self, text):
        return self.send("move", command=text)


class Visitor:
    """With a name, they are signed in as NAME@example.org."""

    def __init__(self, name=None, **headers):
        self.client = Client(enforce_csrf_checks=True, headers=headers)
        if name:
            self.player = person(name)
            self.client.force_login(self.player)

    def open(self, path):
        return Page(self.client, self.client.get(path, follow=True))

    def game(self, game_id):
        return self.open(f"/games/{game_id}/")
