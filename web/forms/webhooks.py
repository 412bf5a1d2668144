from django import forms
from django.utils.translation import gettext_lazy as _

from notifications.models import Webhook
from web.forms.base import Form


class WebhookForm(Form):
    url = forms.CharField(label=_("Address to call"), widget=forms.URLInput)
    format = forms.ChoiceField(label=_("Format"), choices=Webhook.Format.choices)
