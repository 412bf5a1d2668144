from collections.abc import Mapping
from typing import Any

from api.endpoint import OpenEndpoint, operation
from api.shapes.rulesets import Ruleset, RulesetPage
from games.engine import registry
from games.engine.contract import AnyRuleset
from games.errors import Invalid, NotFound
from games.services import lobby
from games.services.table import active_language


class RulesetList(OpenEndpoint):
    @operation("list_rulesets")
    def get(self) -> RulesetPage:
        """The games that can be played here."""
        rulesets = [Ruleset.of(each, active_language()) for each in registry.latest().values()]
        return RulesetPage(results=rulesets, next=None)


class RulesetDetail(OpenEndpoint):
    @operation("get_ruleset")
    def get(self, ruleset: str) -> Ruleset:
        """One ruleset, with its options and standing orders."""
        return Ruleset.of(_named(ruleset), active_language())


class Rules(OpenEndpoint):
    @operation("get_rules", media_type="text/markdown")
    def get(self, ruleset: str) -> str:
        """The rules, in Markdown."""
        return _named(ruleset).rulebook(active_language())


class Data(OpenEndpoint):
    @operation("get_ruleset_data")
    def get(self, ruleset: str) -> Mapping[str, Any]:
        """Fixed data for drawing the board, such as a map."""
        return _named(ruleset).data()


def _named(name: str) -> AnyRuleset:
    try:
        return lobby.find_ruleset(name)
    except Invalid as unknown:
        raise NotFound("not_found", unknown.message) from None
