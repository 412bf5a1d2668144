import json
from typing import Any

from django.core.management.base import BaseCommand

from api import openapi, urls


class Command(BaseCommand):
    help = "Print the API's OpenAPI schema."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(json.dumps(openapi.document(urls.v1), indent=1, ensure_ascii=False))
