from celery import shared_task

from notifications.outbound import outbox


@shared_task(name="notifications.send")
def send(delivery_id: int) -> None:
    outbox.send(delivery_id)
