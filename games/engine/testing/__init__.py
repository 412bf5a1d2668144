"""The contract suite: what the server takes for granted of any ruleset.

It needs no test runner. Call `check(ruleset, table)` for each of `tables(ruleset)`.
"""

from games.engine.testing.game import Breach, Table
from games.engine.testing.suite import DEEP, QUICK, Depth, check, tables

__all__ = ["DEEP", "QUICK", "Breach", "Depth", "Table", "check", "tables"]
