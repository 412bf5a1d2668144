"""The words that begin a command at any table, whatever its ruleset."""

from games.engine.commands import Vocabulary
from games.engine.language import Phrase

# These only show something.
SHOWING = {
    "help": Phrase("help|help me", "помощь|справка"),
    "status": Phrase("status", "статус"),
    "rules": Phrase("rules", "правила"),
    "history": Phrase("history", "история"),
    "record": Phrase("record|my record", "результаты|мои результаты"),
    "ladder": Phrase("ladder", "рейтинг"),
}
VERBS = Vocabulary(
    {
        "join": Phrase("join", "играю|присоединиться|присоединяюсь|вступить"),
        "decline": Phrase("decline", "отказаться|отказываюсь|отклонить"),
        "invite": Phrase("invite", "пригласить"),
        "add": Phrase("add", "добавить"),
        "remove": Phrase("remove|uninvite", "убрать|исключить"),
        "set": Phrase("set", "установить|задать"),
        "start": Phrase("start", "начать|старт"),
        "cancel": Phrase("cancel", "отменить"),
        "rematch": Phrase("rematch", "реванш"),
        "substitute": Phrase("substitute|replace", "заменить"),
        "resign": Phrase("resign", "сдаться|сдаюсь"),
        "auto": Phrase("auto", "авто"),
        "queue": Phrase("queue", "очередь|заранее"),
        "away": Phrase("away", "отпуск|отсутствую"),
        "back": Phrase("back", "вернулся|вернулась|вернуться"),
        "pause": Phrase("pause", "пауза"),
        "resume": Phrase("resume", "продолжить"),
        "nudge": Phrase("nudge", "поторопить"),
        "say": Phrase("say", "сказать"),
        "tell": Phrase("tell", "шепнуть"),
        "team": Phrase("team", "команде"),
        "note": Phrase("note", "заметка"),
    }
)
