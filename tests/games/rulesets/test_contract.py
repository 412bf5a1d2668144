"""Every installed ruleset, at every number of seats and with every choice."""

import pytest
from msgspec.structs import replace

from games.engine import registry
from games.engine.testing import DEEP, QUICK, check, tables

GLANCE = replace(QUICK, positions=1, pictures=0)

every_table = pytest.mark.parametrize(
    ("ruleset", "table"),
    [
        pytest.param(ruleset, table, id=f"{ruleset.name}.{ruleset.version}-{table}")
        for ruleset in registry.installed()
        for table in tables(ruleset)
    ],
)


@every_table
def test_a_ruleset_keeps_the_contract(ruleset, table):
    check(ruleset, table, QUICK if table.seats == ruleset.seats[0] else GLANCE)


@pytest.mark.slow
@every_table
def test_a_ruleset_keeps_the_contract_over_many_games(ruleset, table):
    check(ruleset, table, DEEP, seed=1)
