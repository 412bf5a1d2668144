from django import template

from notifications import watching

register = template.Library()
register.filter("is_watching", watching.is_watching)
