from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from config import data_folder


class DatabaseWrapper(base.DatabaseWrapper):
    """Makes the database's folder and file on first use, for their owner's eyes only."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        path = Path(self.settings_dict["NAME"])
        if not self.is_in_memory_db():
            data_folder.prepare(path.parent)
            if not path.exists():
                path.touch(mode=0o600)
        return super().get_new_connection(conn_params)
