from notifications.models.confirmation import Confirmation
from notifications.models.cursor import Cursor
from notifications.models.delivery import Delivery
from notifications.models.token import ReplyToken

__all__ = ["Confirmation", "Cursor", "Delivery", "ReplyToken"]
