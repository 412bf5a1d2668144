"""The table as a picture."""

from PIL import Image, ImageDraw

from games.engine.language import Voice
from games.rulesets.caliber45 import names
from games.rulesets.caliber45.views import View
from games.rulesets.drawing import font, png


def picture(view: View, voice: Voice) -> bytes:
    image = Image.new("L", (640, 40 * len(view.players) + 20), 255)
    for row, seat in enumerate(view.table.order):
        line = f"{voice.names[seat]}: {names.dollars(view.players[seat].purse, voice)}"
        ImageDraw.Draw(image).text((20, 14 + 40 * row), line, 0, font(26))
    return png(image)
