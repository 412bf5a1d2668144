from django.utils.translation import gettext as _

from api import paging
from api.endpoint import Endpoint, OpenEndpoint, operation
from api.shapes.account import IssuedToken, Mailbox, NewToken, Outcome, SignIn, Token, TokenPage
from api.shapes.common import After
from games.models import Player
from games.services.accounts import players, tokens
from notifications import confirmations


class SignInEndpoint(OpenEndpoint):
    def idempotency_scope(self, body: Mailbox | SignIn) -> str:
        return players.clean_address(body.email)


class SignInCode(SignInEndpoint):
    @operation("request_code", status=202)
    def post(self, body: Mailbox) -> Outcome:
        """Have a sign-in code mailed to an address.

        A new address gets one too, and an account with it.
        """
        confirmations.ask_to_sign_in(body.email, self.request.META.get("REMOTE_ADDR", ""))
        return Outcome(_("A code is on its way to that address."))


class SignInToken(SignInEndpoint):
    @operation("sign_in", status=201)
    def post(self, body: SignIn) -> IssuedToken:
        """Trade a code for a token.

        A code works once, for 15 minutes, and five wrong tries spoil it.
        """
        name = tokens.clean_name(body.name)  # before the code is used up
        player = Player.objects.filter(email=players.clean_address(body.email)).first()
        if not (player and confirmations.settle_by_code(player, confirmations.SIGN_IN, body.code)):
            raise players.WrongCode
        return IssuedToken.issued(*tokens.issue(player, name, read_only=body.read_only))


class TokenList(Endpoint):
    @operation("list_tokens")
    def get(self, query: After) -> TokenPage:
        """Your tokens, without their secrets."""
        page, more = paging.after(self.request, self.player.tokens.all(), query)
        return TokenPage(results=[Token.of(token) for token in page], next=more)

    @operation("create_token", status=201)
    def post(self, body: NewToken) -> IssuedToken:
        """Make another token."""
        return IssuedToken.issued(*tokens.issue(self.player, body.name, read_only=body.read_only))


class TokenDetail(Endpoint):
    @operation("revoke_token", status=204)
    def delete(self, token_id: int) -> None:
        """Revoke a token, at once and for good."""
        tokens.revoke(self.player, token_id)
