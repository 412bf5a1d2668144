from typing import Any

from django import forms


class Form(forms.Form):
    """Forms check only the shape of what was sent. Whether it is allowed is for the services."""

    template_name = "web/parts/form.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.setdefault("label_suffix", "")
        super().__init__(*args, **kwargs)
