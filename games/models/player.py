from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(email=(username or "").strip().lower())

    def create_superuser(self, email: str, password: str | None, **fields: Any) -> "Player":
        operator = self.model(email=email.lower(), is_staff=True, is_superuser=True, **fields)
        operator.may_host = True
        operator.confirmed_at = timezone.now()
        operator.set_password(password)
        operator.save()
        return operator


class Player(AbstractBaseUser, PermissionsMixin):
    """An account, known by its email address. Only operators have a password."""

    NAME_LENGTH = 40

    class Mail(models.TextChoices):
        ALL = "all", _("Every letter at once")
        DIGEST = "digest", _("One daily digest of what is not urgent")
        NONE = "none", _("No mail at all")

    email = models.EmailField(unique=True)  # always in lower case
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    language = models.CharField(max_length=8, choices=settings.LANGUAGES, default="en")
    language_chosen = models.BooleanField(
        default=False, help_text=_("Until then it follows the language that the player writes in.")
    )
    time_zone = models.CharField(max_length=64, default="UTC")
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    mail = models.CharField(max_length=8, choices=Mail, default=Mail.ALL)
    receipts = models.BooleanField(default=True, help_text=_("Also for exact commands."))
    has_webhooks = models.BooleanField(default=False, editable=False)
    may_host = models.BooleanField(default=False, help_text=_("Added by the operator."))
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    confirmed_at = models.DateTimeField(
        null=True, blank=True, help_text=_("When the address first answered.")
    )
    unreachable_at = models.DateTimeField(
        null=True, blank=True, help_text=_("When a letter bounced or was called spam.")
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "email"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def gets_mail(self) -> bool:
        return self.is_active and self.mail != self.Mail.NONE and self.unreachable_at is None
