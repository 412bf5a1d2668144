"""Time zones as people name them: Europe/Moscow, moscow, Москва, UTC+3."""

import re
from functools import cache
from zoneinfo import available_timezones

from babel.dates import get_timezone_location
from django.utils.translation import gettext as _

from games.engine.commands import fold, nearest
from games.engine.language import LANGUAGES
from games.errors import Invalid

_REGIONS = re.compile("(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")
_NICKNAMES = {
    name: zone
    for zone, names in {
        "UTC": "utc|gmt",
        "Europe/Moscow": "msk|мск|санкт-петербург|петербург|спб|st petersburg|saint petersburg",
        "Europe/Berlin": "cet|cest",
        "Asia/Kolkata": "utc+5:30|gmt+5:30|+5:30|+05:30|delhi|mumbai",
    }.items()
    for name in names.split("|")
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+−-]) ?(\d{1,2})(?::?00)?")


@cache
def choices() -> list[str]:
    return ["UTC", *sorted(filter(_REGIONS.match, available_timezones()))]


def find(text: str) -> str:
    """The zone's IANA name."""
    wanted = _key(text[:100])
    if offset := _OFFSET.fullmatch(wanted):
        # The signs of these zones' names are the other way round.
        wanted = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    if zone := _by_name().get(wanted):
        return zone
    near = dict.fromkeys(_by_name()[name] for name in nearest(wanted, _by_name(), limit=5))
    message = _("There is no time zone “%(text)s”. Try a large city near you, such as: %(near)s.")
    suggestions = ", ".join(near or ["Europe/London", "Europe/Moscow", "America/New_York"])
    raise Invalid("time_zone", message % {"text": text[:100], "near": suggestions})


def _key(name: str) -> str:
    return fold(name).replace("_", " ")


@cache
def _by_name() -> dict[str, str]:
    cities = {
        _key(get_timezone_location(zone, locale=language, return_city=True)): zone
        for zone in choices()[1:]
        for language in LANGUAGES
    }
    full_names = {_key(zone): zone for zone in available_timezones() if "/" in zone}
    return cities | full_names | _NICKNAMES
