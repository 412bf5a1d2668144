from api.endpoint import Endpoint, operation
from notifications import watching


class Watch(Endpoint):
    @operation("watch_game", status=204, errors=(409, 422))
    def put(self, game_id: int) -> None:
        """Follow a public game by mail: a spectator's letter after each turn."""
        watching.start(self.player, game_id)

    @operation("unwatch_game", status=204)
    def delete(self, game_id: int) -> None:
        """Stop following a game."""
        if not watching.stop(self.player, game_id):
            self.reading(game_id)
