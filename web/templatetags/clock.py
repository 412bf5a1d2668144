from datetime import timedelta

from django import template

from games.models import Game
from games.services.clock.settings import Clock, write_roughly
from web.forms.clock import ClockForm

register = template.Library()


@register.filter
def seconds(count: int) -> str:
    return write_roughly(timedelta(seconds=count))


@register.filter
def clock_in_words(game: Game) -> str:
    return Clock.of(game).describe()


@register.simple_tag
def clock_form(game: Game) -> ClockForm:
    return ClockForm(initial=ClockForm.clock_of(game))
