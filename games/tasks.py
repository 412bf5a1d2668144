from celery import shared_task

from games.services.jobs import sweep, workers


@shared_task(name="games.sweep")
def run_sweep() -> None:
    sweep.sweep()


@shared_task(name="games.tend")
def advance_games(game_ids: list[int]) -> None:
    workers.run_for_each(game_ids, sweep.advance_game)


@shared_task(name="games.prune")
def prune() -> None:
    sweep.prune()
