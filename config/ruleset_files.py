"""Finds the templates and static files that each installed ruleset brings."""

from pathlib import Path

from django.contrib.staticfiles.finders import FileSystemFinder
from django.core.checks import CheckMessage
from django.core.files.storage import FileSystemStorage
from django.template.loaders import filesystem

from games.engine import registry


def folders(name: str) -> list[Path]:
    """The newest version of a ruleset comes first, so its files win."""
    found = (ruleset.home / name for ruleset in reversed(registry.installed()))
    return [folder for folder in found if folder.is_dir()]


class TemplateLoader(filesystem.Loader):
    def get_dirs(self) -> list[str | Path]:
        return [*folders("templates")]


class StaticFinder(FileSystemFinder):
    """Every command builds the finders, so the rulesets are loaded only once a file is wanted."""

    def __init__(self) -> None:
        pass

    @property
    def locations(self) -> list[tuple[str, str]]:  # type: ignore[override]
        return [("", str(folder)) for folder in folders("static")]

    @property
    def storages(self) -> dict[str, FileSystemStorage]:  # type: ignore[override]
        return {root: FileSystemStorage(root) for _, root in self.locations}

    def check(self, **options: object) -> list[CheckMessage]:
        return []
