from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.urls import reverse

from games.engine import registry
from games.models import Player
from web import first_run


class Command(BaseCommand):
    help = "On a new local site, seat you in a game against bots. Print where the letters go."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.TURNPOST_LOCAL_MAILBOX:
            raise CommandError("There is no mailbox page: the site is public, or has EMAIL_URL.")
        page = settings.TURNPOST_BASE_URL + reverse("mailbox:latest")
        if Player.objects.exists():
            self.stdout.write(f"Your letters are at {page}")
            return
        # The game for the largest company has the most to show.
        ruleset = max(registry.latest().values(), key=lambda each: max(each.seats))
        with transaction.atomic():
            first_run.seat_with_bots(first_run.local_player(), ruleset.name)
        self.stdout.write(f"You have a seat in {ruleset.title['en']}, against bots.")
        self.stdout.write(f"Read your first letter and reply to it at {page}")
