from django import template
from django.http import QueryDict

from games.services.core.table import Table
from web.forms.games import TermsForm

register = template.Library()


@register.simple_tag
def terms_form(table: Table, sent: QueryDict) -> TermsForm:
    """The terms as they stand or, if the form has just been refused, as they were sent."""
    return TermsForm.of(table, sent if sent.get("form") == "terms" else None)
