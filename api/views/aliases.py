from api.endpoint import Endpoint, operation
from api.shapes.account import Alias, AliasPage, Outcome
from api.views.account import awaiting_confirmation
from notifications import aliases


class AliasList(Endpoint):
    @operation("list_aliases")
    def get(self) -> AliasPage:
        """The other addresses that your replies may come from."""
        return AliasPage(results=[Alias(each) for each in aliases.of(self.player)], next=None)

    @operation("add_alias", status=202, errors=(409,))
    def post(self, body: Alias) -> Outcome:
        """Ask to add an alias.

        It is done when you confirm.
        """
        aliases.request(self.player, body.address)
        return awaiting_confirmation()


class AliasDetail(Endpoint):
    @operation("remove_alias", status=204, errors=(400,))
    def delete(self, address: str) -> None:
        """Remove an alias."""
        aliases.remove(self.player, address)
