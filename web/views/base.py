from http import HTTPStatus
from typing import Any

from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpResponse
from django.views.generic import FormView

from games.errors import Declined
from web.visitors import PlayerRequest


class FormPage(FormView):  # type: ignore[type-arg]
    """A form whose `act` calls a service. What that declines is shown beside what was typed."""

    http_method_names = ["get", "head", "post"]

    def act(self, form: Any) -> HttpResponse:
        raise NotImplementedError

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return self.act(form)
        except Declined as error:
            field = getattr(error, "field", None)
            form.add_error(field if field in form.fields else None, error.message)
            return self.form_invalid(form, error.status)

    def form_invalid(self, form: Any, status: int = HTTPStatus.BAD_REQUEST) -> HttpResponse:
        return self.render_to_response(self.get_context_data(form=form), status=status)


class PlayerFormPage(LoginRequiredMixin, FormPage):
    request: PlayerRequest
