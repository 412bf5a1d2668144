from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class SiteConfig(AppConfig):
    name = "config"
    default = True

    def ready(self) -> None:
        import_module("config.celery")
        import_module("config.checks")


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "config.operators.AdminSite"
