"""The words that begin a command in mail alone. No line of a letter may begin with one."""

from games.engine.commands import Vocabulary
from games.engine.language import Phrase

MAIL_VERBS = Vocabulary(
    {
        "yes": Phrase("yes", "да"),
        "help": Phrase("help", "помощь"),
        "status": Phrase("status", "статус"),
        "rules": Phrase("rules", "правила"),
        "stop": Phrase("stop|unsubscribe", "стоп|отписаться"),
        "language": Phrase("language", "язык"),
        "new": Phrase("new", "новая"),
    }
)
