import json

import pytest

from games.rulesets.rat import atlas
from games.rulesets.rat.rules.countries import (
    COUNTRIES,
    NEIGHBOURS,
    RUSSIA,
    into,
    out_of,
    the,
    within,
)

ISLAND_STATES = (
    "ATG AUS BHR BHS BRB COM CPV CUB CYP DMA FJI FSM GRD ISL JAM JPN KIR KNA LCA LKA "
    "MDG MDV MHL MLT MUS NRU NZL PHL PLW SGP SLB STP SYC TON TTO TUV VCT VUT WSM"
)


def test_the_map_holds_the_un_members_and_no_other_land():
    assert len(set(COUNTRIES)) == 193
    assert not {"ESH", "GRL", "HKG", "PSE", "TWN", "VAT", "XKX"} & set(COUNTRIES)


def test_a_border_has_two_sides():
    for country, neighbours in NEIGHBOURS.items():
        assert country not in neighbours
        assert all(country in NEIGHBOURS[neighbour] for neighbour in neighbours)


@pytest.mark.parametrize(
    ("country", "neighbours"),
    [
        (RUSSIA, "AZE BLR CHN EST FIN GEO KAZ LTU LVA MNG NOR POL PRK UKR"),
        ("CHN", "AFG BTN IND KAZ KGZ LAO MMR MNG NPL PAK PRK RUS TJK VNM"),
        ("BRA", "ARG BOL COL GUY PER PRY SUR URY VEN"),
        ("DEU", "AUT BEL CHE CZE DNK FRA LUX NLD POL"),
        ("FRA", "AND BEL CHE DEU ESP ITA LUX MCO"),
        ("ESP", "AND FRA PRT"),
        ("ITA", "AUT CHE FRA SMR SVN"),
        ("AZE", "ARM GEO IRN RUS TUR"),
        ("SRB", "BGR BIH HRV HUN MKD MNE ROU"),
        ("ISR", "EGY JOR LBN SYR"),
        ("MAR", "DZA"),
        ("CAN", "USA"),
        ("GBR", "IRL"),
        ("BWA", "NAM ZAF ZMB ZWE"),
        ("NAM", "AGO BWA ZAF ZMB"),
        ("SOM", "DJI ETH KEN"),
        ("COG", "AGO CAF CMR COD GAB"),
    ],
)
def test_known_borders(country, neighbours):
    assert NEIGHBOURS[country] == tuple(neighbours.split())


def test_only_island_states_have_no_neighbour():
    assert [country for country in COUNTRIES if not NEIGHBOURS[country]] == ISLAND_STATES.split()


@pytest.mark.parametrize(
    ("country", "forms"),
    [
        ("RUS", "из России, в Россию, в России"),
        ("FRA", "из Франции, во Францию, во Франции"),
        ("VNM", "из Вьетнама, во Вьетнам, во Вьетнаме"),
        ("CYP", "с Кипра, на Кипр, на Кипре"),
        ("LKA", "со Шри-Ланки, на Шри-Ланку, на Шри-Ланке"),
        ("EGY", "из Египта, в Египет, в Египте"),
        ("NLD", "из Нидерландов, в Нидерланды, в Нидерландах"),
        ("PHL", "с Филиппин, на Филиппины, на Филиппинах"),
        ("SSD", "из Южного Судана, в Южный Судан, в Южном Судане"),
        ("NIC", "из Никарагуа, в Никарагуа, в Никарагуа"),
    ],
)
def test_russian_names_take_their_cases_and_prepositions(country, forms):
    assert ", ".join(form(country).ru for form in (out_of, into, within)) == forms


def test_english_names_take_their_article():
    assert (the("FRA").en, into("NLD").en) == ("France", "to the Netherlands")


def test_every_country_has_an_outline_and_a_label_on_the_plane():
    world = atlas.atlas()
    assert sorted(world.shapes) == list(COUNTRIES)
    for shape in world.shapes.values():
        assert shape.rings
        for ring in (*shape.rings, shape.label):
            assert 0 <= min(ring[::2]) <= max(ring[::2]) <= world.width
            assert 0 <= min(ring[1::2]) <= max(ring[1::2]) <= world.height


def encloses(rings, x, y):
    crossings = 0
    for ring in rings:
        points = list(zip(ring[::2], ring[1::2], strict=True))
        for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1], strict=True):
            crossings += (ay > y) != (by > y) and x < ax + (bx - ax) * (y - ay) / (by - ay)
    return crossings % 2 == 1


def test_a_label_lies_in_its_country_unless_that_has_a_marker():
    shapes = atlas.atlas().shapes
    assert all(shape.small or encloses(shape.rings, *shape.label) for shape in shapes.values())
    assert all(shapes[country].small for country in ("MCO", "MLT", "SGP", "TUV"))


def test_no_outline_is_torn_across_the_map_or_reaches_overseas():
    world = atlas.atlas()
    rings = [ring for shape in world.shapes.values() for ring in shape.rings]
    for ring in (*rings, *world.other_land):
        assert max(ring[::2]) - min(ring[::2]) < world.width / 2
    france = [x for ring in world.shapes["FRA"].rings for x in ring[::2]]
    assert max(france) - min(france) < world.width / 20


def test_an_svg_path_is_made_of_steps():
    assert atlas.svg_path([(10, 10, 14, 10, 12, 7)]) == "M10 10l4 0-2-3z"


def test_clients_get_the_map_as_json():
    countries = json.loads(json.dumps(atlas.data()))["countries"]
    assert list(countries) == list(COUNTRIES)
    assert countries["PRT"]["name"] == {"en": "Portugal", "ru": "Португалия"}
    assert countries["PRT"]["neighbours"] == ["ESP"]
