from api.endpoint import Endpoint, operation
from api.shapes.clock import Holiday
from api.shapes.games import Game
from api.shapes.play import Nudged
from games.services.clock import deadlines, holidays, reminders


class Pause(Endpoint):
    @operation("pause_game", errors=(409,))
    def post(self, game_id: int) -> Game:
        """As the host, stop the clock."""
        with self.changing(game_id) as table:
            deadlines.pause(table, table.require_seat(self.player))
        return Game.of(table, self.player)


class Resume(Endpoint):
    @operation("resume_game", errors=(409,))
    def post(self, game_id: int) -> Game:
        """As the host, start the clock again."""
        with self.changing(game_id) as table:
            deadlines.resume(table, table.require_seat(self.player))
        return Game.of(table, self.player)


class Away(Endpoint):
    @operation("go_away", errors=(409, 422))
    def post(self, game_id: int, body: Holiday) -> Game:
        """Have the clock wait for you, out of your allowance for this game."""
        with self.changing(game_id) as table:
            holidays.book(table, table.require_seat(self.player), body.period(table.now))
        return Game.of(table, self.player)


class Back(Endpoint):
    @operation("come_back", errors=(409,))
    def post(self, game_id: int) -> Game:
        """End a holiday, or take your seat back from the bot that minds it."""
        with self.changing(game_id) as table:
            holidays.come_back(table, table.require_seat(self.player))
        return Game.of(table, self.player)


class Nudge(Endpoint):
    @operation("nudge", errors=(409, 422))
    def post(self, game_id: int) -> Nudged:
        """Prod those who owe a move, once for each decision."""
        with self.changing(game_id) as table:
            prodded = reminders.nudge(table, table.require_seat(self.player))
        return Nudged([seat.number for seat in prodded])
