from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import commands
from games.engine.contract import AnyRuleset
from games.engine.language import Voice
from games.errors import Invalid
from games.models import League
from games.services.core.table import active_language
from games.services.leagues import terms
from games.services.leagues.draw import MOST_MEMBERS, MOST_ROUNDS
from web.forms.games import OPTION_PREFIX, TermsForm


class NewLeagueForm(TermsForm):
    LEAGUE_FIELDS = ("name", "invite", "plays", "seats", "rounds")

    name = forms.CharField(label=_("Name of the league"), max_length=League.NAME_LENGTH)
    invite = forms.CharField(
        label=_("Friends to invite"),
        help_text=_("Their email addresses. Each gets a letter, and joins by replying to it."),
        max_length=100 * MOST_MEMBERS,
        widget=forms.Textarea({"rows": 4, "autocapitalize": "none", "spellcheck": "false"}),
    )
    plays = forms.BooleanField(label=_("I play too"), initial=True, required=False)
    seats = forms.TypedChoiceField(label=_("Players at a table"), coerce=int)
    rounds = forms.IntegerField(
        label=_("Rounds"),
        help_text=_("Leave it empty for as many as let everyone meet."),
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
    )

    def __init__(self, ruleset: AnyRuleset, **kwargs: Any) -> None:
        numbers = map(str, range(ruleset.seats[-1]))
        super().__init__(ruleset, Voice(active_language(), numbers), {}, **kwargs)
        self.fields["seats"].choices = [(size, size) for size in ruleset.seats]  # type: ignore[attr-defined]
        self.fields["is_public"].label = gettext("Anyone may see the league and watch its games")
        del self.fields["is_open"]
        for option in ruleset.options:
            if option not in terms.chosen_options(ruleset):
                del self.fields[OPTION_PREFIX + option.name]

    @property
    def league_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.LEAGUE_FIELDS]

    @property
    def terms_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.LEAGUE_FIELDS]

    def clean_invite(self) -> list[str]:
        try:
            return commands.guests_in(self.cleaned_data["invite"], is_list=True)
        except Invalid as error:
            raise forms.ValidationError(error.message) from error

    def plan(self) -> terms.Plan:
        return terms.Plan(ruleset=self.ruleset.name, **self.cleaned_data)
