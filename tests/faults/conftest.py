import pytest

from tests.support.services import PrivatePostgres, PrivateRedis


@pytest.fixture
def servers():
    """PostgreSQL and Redis of the test's own, by the names that `Storm` knows them by."""
    with PrivatePostgres() as postgres, PrivateRedis() as redis:
        yield {"postgres": postgres, "redis": redis}


@pytest.fixture
def site_on(make_site, relay):
    """Makes a site on such servers, or with none, on the embedded default."""

    def site_on(postgres=None, redis=None):
        return make_site(
            DATABASE_URL=postgres and postgres.url,
            REDIS_URL=redis and redis.url,
            EMAIL_URL=f"{relay.url}?timeout=2",
            TURNPOST_RATE_LIMITS="off",
            TURNPOST_PRIVATE_WEBHOOKS="on",
            TURNPOST_GAME_WORKERS=2,
        )

    return site_on
