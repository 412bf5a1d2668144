from celery import shared_task

from games.services.jobs import sweep, workers


@shared_task(name="games.sweep")
def run_sweep() -> None:
    sweep.sweep()


@shared_task(name="games.tend")
def tend(game_ids: list[int]) -> None:
    workers.work_through(game_ids, sweep.tend)


@shared_task(name="games.prune")
def prune() -> None:
    sweep.prune()
