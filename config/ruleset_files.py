"""Finds the static files that each installed version of a ruleset brings."""

from django.contrib.staticfiles.finders import FileSystemFinder
from django.core.checks import CheckMessage
from django.core.files.storage import FileSystemStorage

from games.engine import registry


def static_prefixes() -> dict[str, str]:
    """Each folder with its prefix in addresses, which keeps two versions' files apart."""
    # Newest first, so that a folder which versions share keeps the oldest one's addresses.
    return {
        str(folder): "" if ruleset.version == 1 else f"v{ruleset.version}"
        for ruleset in reversed(registry.installed())
        if (folder := ruleset.home / "static").is_dir()
    }


class PrefixedStorage(FileSystemStorage):
    def __init__(self, root: str, prefix: str) -> None:
        super().__init__(root)
        self.prefix = prefix


class StaticFinder(FileSystemFinder):
    """Every command builds the finders, so the rulesets are loaded only once a file is wanted."""

    def __init__(self) -> None:
        pass

    @property
    def locations(self) -> list[tuple[str, str]]:  # type: ignore[override]
        return [(prefix, root) for root, prefix in static_prefixes().items()]

    @property
    def storages(self) -> dict[str, FileSystemStorage]:  # type: ignore[override]
        return {root: PrefixedStorage(root, prefix) for prefix, root in self.locations}

    def check(self, **options: object) -> list[CheckMessage]:
        return []
