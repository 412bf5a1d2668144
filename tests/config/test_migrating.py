import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config.database.migrating import refuse_unfit_database
from tests.support.services import PrivatePostgres


def test_a_database_that_a_newer_release_has_migrated_is_refused(db):
    refuse_unfit_database()
    MigrationRecorder(connection).record_applied("games", "9999_later")

    with pytest.raises(ImproperlyConfigured, match="migrated by a newer Turnpost"):
        refuse_unfit_database()


@pytest.mark.services
def test_a_database_that_cannot_hold_russian_is_refused(make_site):
    with PrivatePostgres() as postgres, psycopg.connect(postgres.url, autocommit=True) as admin:
        admin.execute("CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
        site = make_site(DATABASE_URL=f"{postgres.url.rpartition('/')[0]}/latin")

        assert "the encoding UTF8" in site.run("serve", "--only=beat", check=False).stderr
