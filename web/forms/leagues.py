from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.contract import AnyRuleset
from games.models import League
from games.services.leagues import terms
from games.services.leagues.draw import MOST_MEMBERS, MOST_ROUNDS
from web.forms.games import OPTION_PREFIX, PlanForm, addresses_field


class NewLeagueForm(PlanForm):
    PEOPLE_FIELDS = ("name", "invite", "plays", "seats", "rounds")

    name = forms.CharField(label=_("Name of the league"), max_length=League.NAME_LENGTH)
    invite = addresses_field(max_length=100 * MOST_MEMBERS, rows=4)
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
        super().__init__(ruleset, **kwargs)
        self.fields["seats"].choices = [(size, size) for size in ruleset.seats]  # type: ignore[attr-defined]
        self.fields["is_public"].label = gettext("Anyone may see the league and watch its games")
        del self.fields["is_open"]
        for option in ruleset.options:
            if option not in terms.chosen_options(ruleset):
                del self.fields[OPTION_PREFIX + option.name]

    def plan(self) -> terms.Plan:
        return terms.Plan(ruleset=self.ruleset.name, **self.cleaned_data)
