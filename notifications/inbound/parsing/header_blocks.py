"""The "Original Message" rule and the From, Sent, To, Subject block that Outlook quotes under."""

import re
from collections.abc import Sequence

from notifications.inbound.parsing.headers import ADDRESS

_REACH = 10  # lines, since some clients double-space the block and wrap its fields

TITLE = "-----Original Message-----"

_LABELS = {
    "author": "from|von|de|da|van|från|fra|frá|od|от|от кого|отправитель|від|від кого|lähettäjä"
    "|feladó|kimden|gönderen|de la|από|nadawca|expéditeur|mittente|saatja|no|nuo|dari|từ|מאת|من"
    "|发 ?件 ?人|寄件者|寄件人|差出人|送信者|보낸 ?사람",
    "date": "sent|date|sent on|gesendet|datum|envoyé|envoyé le|message du|enviado|enviado el"
    "|enviada|enviada em|fecha|data|inviato|verzonden|skickat|sendt|dato|wysłan[oe]|odesláno"
    "|отправлено|дата|надіслано|lähetetty|päiväys|elküldve|dátum|tarih|gönderildi|trimis|נשלח"
    "|发送时间|日期|时间|寄件日期|送信日時|日時|보낸 ?날짜|날짜|đã gửi|ngày|saadetud",
    "reader": "to|cc|reply-to|an|à|a|pour|para|aan|till|til|do|komu|кому|копия|получатель"
    "|vastaanottaja|címzett|kime|către|προς|אל|收 ?件 ?人|收件者|宛先|받는 ?사람|đến|tới",
    "subject": "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat"
    "|předmět|тема|aihe|tárgy|konu|subiect|θέμα|נושא|主 ?题|主旨|件名|제목|chủ đề|teema",
}
_FIELD = re.compile(
    r"[*_ ]{0,4}(?:%s)[*_ ]{0,20}[:：]"  # noqa: UP031
    % "|".join(f"(?P<{role}>{labels})" for role, labels in _LABELS.items()),
    re.IGNORECASE,
)
_RUN_ON = re.compile(rf"(?<= ){_FIELD.pattern}", re.IGNORECASE)
_ANY_FIELD = re.compile(r"\*?[^\W\d][\w -]{0,20}\*?[:：]")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_TITLES = (
    r"(?:original|forwarded|reply|replied) (?:message|e-?mail|mail)|original"
    r"|(?:ursprüngliche|weitergeleitete|original)[ -]?nachricht|(?:message|mail|e-mail) "
    r"(?:d['’]origine|original|transféré)|mensa(?:je|gem) (?:original|reenviado|encaminhada)"
    r"|messaggio (?:originale|inoltrato)|(?:oorspronkelijk|origineel|doorgestuurd) bericht"
    r"|(?:ursprungligt |original)meddelande|op{1,2}rin[dn]elig (?:besked|meddelelse|melding)"
    r"|alkuperäinen viesti|oryginalna wiadomość|wiadomość oryginalna|původní (?:zpráva|e-mail)"
    r"|eredeti üzenet|(?:исходное|оригинальное|пересылаемое|пересланное|перенаправленное) "
    r"(?:сообщение|письмо)|(?:вихідне|оригінальне|переслане) повідомлення"
    r"|原始邮件|原始郵件|邮件原件|元のメッセージ|원본 (?:메시지|메일)"
    r"|回复的原邮件|orijinal mesaj|özgün ileti|tin nhắn gốc"
)
RULE_WITH_TITLE = re.compile(
    rf"(?<![-_=‐—])[-_=‐—]{{2,}}+ ?(?:{_TITLES}) ?[-_=‐—]{{2,}}+", re.IGNORECASE
)
_TITLE_LINE = re.compile(
    rf"[\W_]*+(?:(?!original$)(?:{_TITLES})|begin forwarded message|forwarded by .*+"
    r"|начало переадресованного (?:письма|сообщения)|début du message (?:réexpédié|transféré)"
    r"|inizio messaggio inoltrato|inicio del mensaje reenviado|início da mensagem \w++"
    r"|anfang der weitergeleiteten nachricht|(?:please )?(?:\w++ your )?reply above this line"
    r")[\W_]*+",
    re.IGNORECASE,
)
_RULED = re.compile(r"[-_=]{2,}+[^-_=]{1,60}+[-_=]{2,}+")
# GroupWise's ">>> Ann <ann@example.org> 12/25/2026 10:15 >>>", and the table that NetEase draws.
_LIKE_QUOTED = re.compile(
    r"^(?:>>> (?=.{0,200}\d[:.]\d\d).{1,200} >>>|\| (?:From|发件人) \| .{1,200} \|) *+$",
    re.MULTILINE,
)


def with_plain_titles(body: str) -> str:
    """Reword the headings that look like a quoted line but stand above an unmarked quote."""
    return _LIKE_QUOTED.sub(TITLE, body)


def is_title(line: str) -> bool:
    """Whether a line says that an earlier message follows."""
    return bool(_TITLE_LINE.fullmatch(line))


def names_author(line: str) -> bool:
    return _role(line) == "author"


def starts_at(lines: Sequence[str], start: int) -> bool:
    if _RULED.fullmatch(lines[start]):  # a title in any language, if fields follow
        below = (index for index in range(start + 1, len(lines))[:2] if lines[index])
        start = next(below, start)
    first = lines[start]
    if not _ANY_FIELD.match(first) and not _role(first):
        return False
    block = [line[:400] for line in lines[start : start + _REACH] if line]
    if not _role(first):
        return _has_the_shape(block[:4])
    if names_author(first) and ADDRESS.search(first):
        return True
    # A client that loses line breaks puts the whole block on one line.
    in_line = (field.lastgroup for field in _RUN_ON.finditer(block[0]))
    roles = {*map(_role, block), *in_line} - {None}
    # "From: Malta" and "To: Cyprus" may be a move.
    return len(roles) > 2 or (len(roles) == 2 and roles != {"author", "reader"})


def is_field(line: str) -> bool:
    return _role(line) is not None


def _role(line: str) -> str | None:
    field = _FIELD.match(line)
    return field.lastgroup if field else None


def _has_the_shape(block: list[str]) -> bool:
    """A block in a language that we do not know: a sender, a date and two more fields."""
    return bool(
        len(block) == 4
        and all(map(_ANY_FIELD.match, block))
        and ADDRESS.search(block[0])
        and any(map(_YEAR.search, block[1:]))
        and not names_author(block[1])
    )
