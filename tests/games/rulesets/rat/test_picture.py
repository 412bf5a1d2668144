from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageColor

from games.engine.language import LANGUAGES
from games.rulesets.rat.picture import legend, picture, signs
from games.rulesets.rat.picture.marks import marks_of
from games.rulesets.rat.picture.palette import Ground
from games.rulesets.rat.picture.panels import INSETS, panel_of
from games.rulesets.rat.picture.signs import Sign
from games.rulesets.rat.rules.countries import COUNTRIES, RUSSIA
from games.rulesets.rat.rules.tokens import Pile
from tests.games.rulesets.rat.playing import ANN, HIDEOUTS, RITA, Game, voice
from tests.games.rulesets.test_picture_caches import picture_caches


def drawn(game, seat, language="en"):
    return Image.open(BytesIO(picture(game.view(seat), voice(language)))).convert("RGB")


def around(image, country, reach=20):
    panel = panel_of(country)
    spot = complex(*panel.corner) + panel.anchors[country]
    return image.crop((spot.real - reach, spot.imag - reach, spot.real + reach, spot.imag + reach))


def shows(image, country, ground):
    colours = {colour for _count, colour in around(image, country).getcolors()}
    return ImageColor.getrgb(ground.fill) in colours


@pytest.fixture
def hunt():
    return Game().turn(rita="move Japan Iceland", ann="blue Chile", bob="red Spain")


def test_the_rat_sees_his_hidden_capital_and_a_hunter_does_not():
    game = Game()
    assert shows(drawn(game, RITA), "AUS", Ground.HIDING)
    assert not shows(drawn(game, ANN), "AUS", Ground.HIDING)


@pytest.mark.parametrize("seat", [ANN, None])
def test_the_picture_of_others_does_not_depend_on_the_hideouts(seat):
    elsewhere = Game().arrange(hidden=dict.fromkeys(COUNTRIES[: len(HIDEOUTS)], 1))
    assert picture(Game().view(seat), voice()) == picture(elsewhere.view(seat), voice())


def test_last_turn_stands_out(hunt):
    image = drawn(hunt, ANN)
    assert shows(image, "CHL", Ground.CAPITAL)
    assert shows(image, "FRA", Ground.BURNED)
    marked = marks_of(hunt.view(ANN))
    assert marked.tags == {"JPN": [], "ISL": [], "CHL": [Sign.BLUE], "ESP": [Sign.RED]}
    assert [(move.origin, move.target) for move in marked.moves] == [("JPN", "ISL")]
    assert marked.signs["ISL"] == ((Sign.DOWN, 2),)


def test_a_turn_later_a_fire_is_an_old_green(hunt):
    assert shows(drawn(hunt.turn(), ANN), "FRA", Ground.GREEN)


def test_a_seal_shows_at_once_at_a_table():
    game = Game(orders="table").play(RITA, "pass").play(ANN, "green Brazil")
    assert shows(drawn(game, ANN), "BRA", Ground.SEALED)


def test_a_change_shows_in_every_country_however_small():
    game = Game()
    before = drawn(game, ANN)
    after = drawn(game.arrange(board=dict.fromkeys(COUNTRIES, Pile(red=1))), ANN)
    for country in COUNTRIES:
        change = ImageChops.difference(around(before, country, 3), around(after, country, 3))
        assert change.getbbox(), country


def test_crowded_parts_are_enlarged():
    assert [panel_of(country) for country in ("LIE", "LCA", "GMB")] == list(INSETS)


def test_no_two_signs_differ_by_colour_alone():
    def outline(sign):
        image, mask = signs.row(((sign, 1),), 18)
        first_seen = {}
        pattern = (first_seen.setdefault(index, len(first_seen)) for index in image.tobytes())
        return mask.tobytes(), bytes(pattern)

    assert len(set(map(outline, Sign))) == len(Sign)


def test_the_legend_explains_what_is_on_the_map_and_no_more(hunt):
    marked = marks_of(hunt.view(ANN))
    explained = {entry.sign for entry in legend.entries(marked)} - {None}
    assert explained == {Sign.DOWN, Sign.CAPITAL, Sign.BLUE, Sign.RED, Sign.FLAME}
    assert {entry.sign for entry in legend.AREAS} >= set(Sign)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_picture_is_small_enough_for_a_letter(hunt, language):
    hunt.arrange(board={**hunt.state.board, RUSSIA: Pile(12, 11, 3, 10, 2, 0, 1)})
    assert len(picture(hunt.view(RITA), voice(language))) < 100_000


def test_the_picture_speaks_the_readers_language():
    game = Game(hide=False)
    assert drawn(game, RITA, "en") != drawn(game, RITA, "ru")


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_words_are_ten_pixels_high_on_a_phone(hunt, language, monkeypatch):
    sizes, font = [], signs.font
    monkeypatch.setattr(signs, "font", lambda size, **how: sizes.append(size) or font(size, **how))
    for cached in picture_caches():
        cached.cache_clear()
    width = drawn(hunt, RITA, language).width
    assert min(sizes) * 360 / width >= 10
