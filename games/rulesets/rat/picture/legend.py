"""What the signs mean."""

from functools import cache

from PIL import Image, ImageDraw

from games.engine.language import Language, Phrase
from games.rulesets.rat.picture import palette, signs
from games.rulesets.rat.picture.palette import Ground
from games.rulesets.rat.picture.panels import hatching
from games.rulesets.rat.picture.sheet import Sheet
from games.rulesets.rat.picture.signs import Sign

SIZE = 1080, 236
COLUMNS = (20, 384, 716)
ROW = 44
PATCH = 46, 34

ENTRIES = (
    (
        (Sign.DOWN, Ground.HOLDING, Phrase("face-down token", "закрытая фишка")),
        (Sign.WHITE, Ground.EMPTY, Phrase("white, face up", "открытая белая")),
        (Sign.CAPITAL, Ground.CAPITAL, Phrase("capital, face up", "открытый капитал")),
        (Sign.LOOSE, Ground.CAPITAL, Phrase("loose capital", "ничейный капитал")),
        (Sign.HIDDEN, Ground.HIDING, Phrase("hidden capital", "скрытый капитал")),
    ),
    (
        (Sign.BLUE, None, Phrase("blue token", "синяя фишка")),
        (Sign.RED, None, Phrase("red token", "красная фишка")),
        (Sign.GREEN, Ground.GREEN, Phrase("green token", "зелёная фишка")),
        (Sign.GREEN, Ground.SEALED, Phrase("sealed now", "страна закрыта")),
        (Sign.FLAME, Ground.BURNED, Phrase("just burned", "только что сгорело")),
    ),
    (
        (None, Ground.EMPTY, Phrase("nothing left", "пусто")),
        (None, Ground.OUT_OF_PLAY, Phrase("not in play", "вне игры")),
    ),
)
MOVE = Phrase("the Rat’s move", "перевод Крысы")
ORDERS = Phrase("latest orders", "последние приказы")


@cache
def legend(language: Language) -> Image.Image:
    sheet = Sheet(Image.new("L", SIZE, palette.index(palette.PAPER)))

    def explain(column: int, row: int, words: Phrase) -> complex:
        """Writes an entry's words, and gives the place of its sign."""
        place = complex(COLUMNS[column] + PATCH[0] / 2, 30 + ROW * row)
        sheet.write(signs.text(words[language], 28), place + 34)
        return place

    for column, entries in enumerate(ENTRIES):
        for row, (sign, ground, words) in enumerate(entries):
            place = explain(column, row, words)
            if ground:
                sheet.put(_patch(ground), place)
            if sign:
                sheet.put(signs.row(((sign, 1),), 18), place)
    place = explain(2, 2, MOVE)
    sheet.arrow(place - 23, place + 23, 0)
    sheet.put(signs.tag("Aa", ()), explain(2, 3, ORDERS))
    return sheet.image


def _patch(ground: Ground) -> palette.Stamp:
    texture = hatching(PATCH)
    ImageDraw.Draw(texture).rectangle((0, 0, PATCH[0] - 1, PATCH[1] - 1), None, palette.LINE_STEPS)
    code = palette.ground_code(ground)
    image = texture.point(lambda kind: kind + code).point(palette.ground_indexes())
    return palette.Stamp(image, Image.new("1", PATCH, 1))
