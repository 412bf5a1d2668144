from functools import partial
from queue import Queue

from notifications.outbound.delivery.countdowns import Countdowns
from tests.support.waiting import PATIENCE


def test_an_action_is_called_once_unless_it_is_cancelled_in_time():
    called, countdowns = Queue(), Countdowns(0.2)
    cancelled, kept, later = (partial(called.put, name) for name in ("cancelled", "kept", "later"))

    countdowns.start(cancelled)
    assert countdowns.cancel(cancelled)
    countdowns.start(kept)
    assert called.get(timeout=PATIENCE) == "kept"
    assert not countdowns.cancel(kept)

    countdowns.start(later)
    assert called.get(timeout=PATIENCE) == "later"
