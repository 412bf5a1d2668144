"""HTML as the plain text that its reader sees, with `>` before each quoted line.

`html.parser` takes quadratic time on unclosed tags in Python releases that we support.
"""

import re
from dataclasses import dataclass
from html import unescape

from notifications.inbound.reading.charsets import clean
from notifications.inbound.reading.header_blocks import TITLE

# Every branch that starts also succeeds, at the end of the text if need be: no backtracking.
_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z)
    | <(?P<raw>script|style|title|xml)\b(?!\s*+/>).*?(?:</(?P=raw)\s*+>|\Z)
    | <(?P<end>/?)(?P<tag>[a-z][^\s/>]*+)(?P<attributes>(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+)>?
    | <[!?/][^>]*+>?
    | (?P<text><?[^<]*+(?:<(?![a-z!?/])[^<]*+)*+)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_BLOCK = re.compile(
    r"p|div|blockquote|pre|table|tr|[uod]l|li|d[td]|h[1-6r]|center|section|article|header|footer"
)
_VOID = re.compile(r"br|hr|img|meta|link|input|base|col|wbr")
_UNSEEN = re.compile(
    r"display\s*+:\s*+none|^\s++hidden\b|line-through"
    r"|gmail_signature|moz-signature|data-signature-widget",
    re.IGNORECASE,
)
_STRUCK_OUT = ("s", "strike", "del")
_PREFORMATTED = re.compile(r"white-space\s*+:\s*+pre", re.IGNORECASE)
_TIGHT = re.compile(r"Mso(?:Normal|PlainText)|margin(?:-bottom)?\s*+:\s*+0(?![.\d])")
# How clients that use no blockquote mark the start of the earlier message.
_ORIGINAL = re.compile(
    r"divRplyFwdMsg|stopSpelling|OLK_SRC_BODY_SECTION|mail-editor-reference-message-container"
    r"|yahoo_quoted|zmail_extra|moz-forward-container|__HEADERS__|ntes-mailmaster-quote"
    r"|border-top:solid #(?:E1E1E1|B5C4DF) 1"
)
_QUOTING = re.compile(r"""\b(?:type=["']?cite|name=["']?quote)(?![\w-])""")
_LONG_NUMBER = re.compile(r"&#\d{9,}")  # int() refuses thousands of digits


def to_text(html: str) -> str:
    page = _Page()
    for token in _TOKEN.finditer(html):
        if token["text"]:
            page.write(token["text"])
        elif token["end"]:
            page.close(token["tag"].lower())
        elif token["tag"]:
            page.open(token["tag"].lower(), token["attributes"])
    page.end_line()
    return "\n".join(page.lines)


def _is_quote(tag: str, attributes: str) -> bool:
    # Without the bar, Gmail's class also wraps what is typed between and below the quotes.
    barred = "gmail_quote" in attributes and "border-left" in attributes
    return tag == "blockquote" or barred or bool(_QUOTING.search(attributes))


@dataclass
class _Element:
    """Tells whether we are inside one element, by counting the tags of its name."""

    tag: str = ""
    depth: int = 0

    def open(self, tag: str, *, starts: bool) -> None:
        if self.depth:
            self.depth += tag == self.tag
        elif starts and not _VOID.fullmatch(tag):
            self.tag, self.depth = tag, 1

    def close(self, tag: str) -> None:
        if self.depth and tag == self.tag:
            self.depth -= 1


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._pieces: list[str] = []
        self._quote = _Element()
        self._unseen = _Element()
        self._preformatted = _Element()
        self._spaced_paragraph = False

    def open(self, tag: str, attributes: str) -> None:
        if tag == "br":
            self.end_line(even_if_empty=not self._unseen.depth)
        elif _BLOCK.fullmatch(tag):
            self.end_line()
        elif tag in ("td", "th"):
            self.write(" ")
        if tag == "p":
            self._spaced_paragraph = not _TIGHT.search(attributes)
        if _ORIGINAL.search(attributes):
            self.end_line()
            self.write(TITLE)
            self.end_line()
        self._quote.open(tag, starts=_is_quote(tag, attributes))
        self._unseen.open(tag, starts=tag in _STRUCK_OUT or bool(_UNSEEN.search(attributes)))
        self._preformatted.open(tag, starts=tag == "pre" or bool(_PREFORMATTED.search(attributes)))

    def close(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self.end_line()
        if tag == "p" and self._spaced_paragraph:
            self.end_line(even_if_empty=True)
        for element in (self._quote, self._unseen, self._preformatted):
            element.close(tag)

    def write(self, source: str) -> None:
        if self._unseen.depth:
            return
        first, *others = source.split("\n") if self._preformatted.depth else [source]
        self._pieces.append(first)
        for line in others:
            self.end_line(even_if_empty=True)
            self._pieces.append(line)

    def end_line(self, *, even_if_empty: bool = False) -> None:
        source = "".join(self._pieces)
        self._pieces.clear()
        if even_if_empty or source.strip():
            words = clean(unescape(_LONG_NUMBER.sub("", source))).split()
            self.lines.append(" ".join([">", *words] if self._quote.depth else words))
