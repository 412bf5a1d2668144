import pytest

from games.engine.commands import split
from games.engine.language import LANGUAGES, Voice
from games.rulesets.rat.commands.verbs import GRAMMAR
from games.rulesets.rat.rules.countries import COUNTRIES, into, name, out_of, the, within
from games.rulesets.rat.rules.moves import Hide, Order
from games.rulesets.rat.rules.records import Spellings, load

SPELLINGS = load("spellings.json", Spellings)


def read(text):
    """The country, or the refusal."""
    move = GRAMMAR.parse(f"red {text}", Voice("en"))
    return move.choices[0].country if isinstance(move, Order) else move


def read_countries(text):
    move = GRAMMAR.parse(f"hide {text}", Voice("en"))
    return list(move.countries) if isinstance(move, Hide) else move


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("form", [name, the, out_of, into, within])
def test_every_written_name_reads_back(form, language):
    assert tuple(read(form(country)[language]) for country in COUNTRIES) == COUNTRIES


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_every_spelling_and_code_is_read_in_any_letter_case(case):
    for country, spellings in SPELLINGS.countries.items():
        assert {read(case(spelling)) for spelling in (country, *spellings)} == {country}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_names_run_together_in_a_list(language):
    """Two names could merge only if the second began with a later word of some longer name."""
    spellings = (spelling for names in SPELLINGS.countries.values() for spelling in names)
    later = {word for spelling in spellings for word in split(spelling.replace("-", " "))[1:]}
    words = {country: split(name(country)[language]) for country in COUNTRIES}
    for second in (country for country in COUNTRIES if words[country][0] in later):
        for first in COUNTRIES:
            assert read_countries(" ".join(words[first] + words[second])) == [first, second]


@pytest.mark.parametrize(
    ("text", "country"),
    [
        ("U.S.A.", "USA"),
        ("uk", "GBR"),
        ("Holland", "NLD"),
        ("the Czech Republic", "CZE"),
        ("turkiye", "TUR"),
        ("Cote d'Ivoire", "CIV"),
        ("St. Kitts & Nevis", "KNA"),
        ("sao tome and principe", "STP"),
        ("Guinea Bissau", "GNB"),
        ("Guinea", "GIN"),
        ("Papua New Guinea", "PNG"),
        ("Congo (Brazzaville)", "COG"),
        ("Democratic Republic of the Congo", "COD"),
        ("в Белоруссию", "BLR"),
        ("из Соединенных Штатов Америки", "USA"),
        ("в Соединённом Королевстве", "GBR"),
        ("из Объединённых Арабских Эмиратов", "ARE"),
        ("на Украине", "UKR"),
        ("с Сейшел", "SYC"),
        ("на Маршалловы о-ва", "MHL"),
        ("в Бангладеше", "BGD"),
        ("Папуа-Новая Гвинея", "PNG"),
        ("кот д'ивуар", "CIV"),
        ("DE", "DEU"),
        ("to NO", "NOR"),
    ],
)
def test_names_are_read_as_people_type_them(text, country):
    assert read(text) == country


def test_the_longest_name_is_read_and_no_more():
    [choice] = GRAMMAR.parse("move from South Sudan to Niger yellow", Voice("en")).choices
    assert (choice.origin, choice.target) == ("SSD", "NER")


@pytest.mark.parametrize(
    ("text", "countries"),
    [
        ("Bosnia and Herzegovina and Trinidad and Togo", "BIH TTO TGO"),
        ("Чили и Перу", "CHL PER"),
        ("CHILE AND PERU", "CHL PER"),
        ("Chile, AND, Peru", "CHL AND PER"),
        ("chl, per, and", "CHL PER AND"),
        ("PE RU CU BA", "PER RUS CUB BIH"),
    ],
)
def test_a_list_is_read(text, countries):
    assert read_countries(text) == countries.split()


def test_a_list_with_one_bad_name_is_refused():
    assert read_countries("Chile, Narnia, Peru").values["word"] == "Narnia"


@pytest.mark.parametrize(
    ("text", "code", "told"),
    [
        ("", "missing_country", "missing"),
        ("TO", "unknown_country", "Tonga"),
        ("in IN", "unknown_country", "“IN”"),
        ("de", "unknown_country", "“de”"),
        ("Congo", "ambiguous_country", "DR Congo or Republic of the Congo"),
        ("в Корею", "ambiguous_country", "South Korea or North Korea"),
        ("Slovania else pass", "unknown_country", "Slovakia or Slovenia?"),
        ("Новая Зиландия", "unknown_country", "“Новая Зиландия” on the map. Did you mean New Z"),
        ("Dominican", "unknown_country", "Dominica or Dominican Republic?"),
        ("Cayman Islands", "unknown_country", "not in play"),
        ("в Гренландию", "unknown_country", "not in play"),
        ("{", "unknown_country", "no country “{”"),
    ],
)
def test_a_doubtful_name_is_refused_with_help(text, code, told):
    refusal = read(text)
    assert refusal.code == code
    assert told in refusal.explain(Voice("en"))


def test_suggestions_are_in_the_language_of_the_reader():
    assert "Может быть, Чили?" in read("Chille").explain(Voice("ru"))
