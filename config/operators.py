"""Only a password opens /admin/. A code or link from a letter signs an operator in as a player."""

from django.contrib import admin
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest


class PasswordBackend(ModelBackend):
    """A session that names this backend was opened with a password."""


class AdminSite(admin.AdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        gave_password = request.session.get(BACKEND_SESSION_KEY) == f"{__name__}.PasswordBackend"
        return gave_password and super().has_permission(request)
