"""Every shipped language has all of English's phrases and no others, and words them by its own grammar."""

import json
import re
import shutil
from collections import Counter

import pytest

from sorrybox import UBuild
from sorrybox.games.ubuild.maze import shelf_maze, shelf_names
from sorrybox.render.sheet import sheet
from sorrybox.support.catalogue import ENGLISH, Catalogue, catalogue, english, page_file, read_phrases
from sorrybox.support.messages import message
from sorrybox.workshop.new_maze import new_name
from tests import translations
from tests.translations import LOCALES, SHIPPED, TRANSLATED, pairs_by_file, placeholders

GRAMMAR = "grammar.json"
FORM = re.compile(r"_(zero|one|two|few|many|other)$")
# Formats that say what a fact is, which no translation may add or drop. The rest only dress it.
KINDS = {"player", "percent", "and", "or", "commas", "sentences"}
DRESSINGS = {"number", "capital"}


def facts_of(phrase):
    return {(fact, *sorted(KINDS.intersection(formats))) for fact, *formats in placeholders(phrase)}


def faults_of(language):
    ours, theirs = pairs_by_file(ENGLISH), pairs_by_file(language)
    grammar = dict(theirs.pop(GRAMMAR, []))
    yield from (f"{GRAMMAR} lacks {key}" for key, _ in ours.pop(GRAMMAR) if key not in grammar)
    forms = {key.removeprefix("plural.") for key in grammar if key.startswith("plural.")} | {"other"}
    tables = {key.split(".")[0] for key in [*grammar, *read_phrases(ENGLISH)]}
    for file in sorted({*ours, *theirs}):
        usual, pairs = dict(ours.get(file, [])), theirs.get(file, [])
        phrases = dict(pairs)
        plurals = {key.removesuffix("_one") for key in usual if key.endswith("_one")}
        models = {key: usual[key] for key in usual if FORM.sub("", key) not in plurals}
        models |= {f"{stem}_{form}": usual[f"{stem}_other"] for stem in plurals for form in forms}
        # Only whole millions take "many" in the shipped languages, and "other" stands in for it.
        needed = {key for key in models if not key.endswith("_many") or key in usual}
        yield from (f"{file} lacks {key}" for key in sorted(needed - set(phrases)))
        yield from (f"{file} has {key} twice" for key, n in Counter(key for key, _ in pairs).items() if n > 1)
        for key, phrase in phrases.items():
            if key not in models:
                yield f"{file} has an extra {key}"
                continue
            # A form for just 1 may spell its number out.
            spelled = {("count",)} if key.endswith("_one") and grammar.get("plural.one") == "1" else set()
            if facts_of(phrase) | spelled != facts_of(models[key]) | spelled:
                yield f"{key} has other placeholders than English"
            if {name for _, *names in placeholders(phrase) for name in names} - KINDS - DRESSINGS - tables:
                yield f"{key} has an unknown format"
            if untranslated(phrase, models[key]):
                yield f"{key} shows a fact in English"
            if not phrase.strip() or re.search("[{}]", translations.PLACEHOLDER.sub("", phrase)):
                yield f"{key} is empty or has a stray brace"


def untranslated(phrase, model):
    """Facts that English looks up in a table, such as a colour, and that this phrase shows raw."""

    def in_tables(text, wanted):
        return {fact for fact, *names in placeholders(text) if bool({*names} - KINDS - DRESSINGS) == wanted}

    return in_tables(model, True) & in_tables(phrase, False) - in_tables(model, False)


@pytest.mark.parametrize("language", SHIPPED)
def test_no_phrase_plural_form_or_placeholder_is_missing_or_extra(language):
    assert list(faults_of(language)) == []


@pytest.mark.parametrize(
    ("key", "phrase", "fault"),
    [
        ("log.win", None, "log.json lacks log.win"),
        ("log.stay_other", None, "log.json lacks log.stay_other"),
        ("log.won", "Gagné", "log.json has an extra log.won"),
        ("log.stay_few", "{{count}} restent", "log.json has an extra log.stay_few"),
        ("log.stay_one", "un reste", "log.stay_one has other placeholders than English"),
        ("log.win", "{{seat}} gagne", "log.win has other placeholders than English"),
        ("log.tag", "{{name}}", "log.tag has other placeholders than English"),
        ("log.roll", "{{seat, player}} {{blue}} {{red}}", "log.roll shows a fact in English"),
        ("log.roll", "{{seat, player}} {{blue}} {{red, fase}}", "log.roll has an unknown format"),
        ("log.tag", "{Debout}", "log.tag is empty or has a stray brace"),
    ],
)
def test_a_translators_slip_would_be_found(key, phrase, fault, tmp_path, monkeypatch):
    before = set(faults_of("fr"))
    monkeypatch.setattr(translations, "LOCALES", shutil.copytree(LOCALES, tmp_path / "locales"))
    file = tmp_path / "locales" / "fr" / "log.json"
    phrases = json.loads(file.read_bytes()) | {key: phrase}
    file.write_text(json.dumps({key: phrase for key, phrase in phrases.items() if phrase}))
    assert set(faults_of("fr")) - before == {fault}


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_sentence_is_left_in_english(language):
    ours, theirs = read_phrases(ENGLISH), read_phrases(language)
    words = {key: translations.WORD.findall(translations.PLACEHOLDER.sub("", ours[key])) for key in ours}
    same = [key for key in ours if theirs[key] == ours[key] and len(words[key]) > 2]
    assert same == ["game.ubuild"]


@pytest.mark.parametrize(
    ("language", "key", "facts", "words"),
    [
        ("fr", "page.watchers", {"count": 0}, "0 personne regarde."),
        ("es", "page.watchers", {"count": 0}, "Hay 0 personas mirando."),
        ("de", "spaces.move_here", {"count": 2}, "mit 2 Schritten hierher ziehen"),
        ("es", "spaces.home", {"color": "red"}, "Casa roja"),
        ("fr", "sheet.walls", {"count": 3, "color": "white"}, "3 murs blancs"),
        ("de", "bench.barricade", {"color": "green"}, "Barrikade auf einer grünen Mauer"),
        ("de", "dice_editor.die", {"color": "blue"}, "Blauer Würfel"),
        ("fr", "page.turn_of", {"name": "Élise"}, "Au tour d'Élise"),
        (
            "es",
            "log.held",
            {"to": message("toward.sorry")},
            "La Garra aguanta y lo lleva a la casilla SORRY!",
        ),
        ("fr", "page.turn_of", {"name": "Bo"}, "Au tour de Bo"),
        ("fr", "searches.move", {"from": "a1-a2", "to": "e1-e2"}, "de a1-a2 vers e1-e2"),
        ("fr", "page.wins", {"name": "Bo !"}, "Bo ! gagne\N{NO-BREAK SPACE}!"),
        ("es", "send.you_play", {"names": ["Ada", "Bo", "Inés"]}, "Juegas como Ada, Bo e Inés."),
        ("es", "input.expected", {"known": ["siete", "ocho"]}, "se esperaba siete u ocho"),
        ("es", "fairness.played", {"games": 4000}, "4000"),
        ("es", "fairness.played", {"games": 12345.5}, "12.345,5"),
        ("fr", "fairness.played", {"games": 4000}, "4\N{NARROW NO-BREAK SPACE}000"),
        ("de", "fairness.percent", {"share": 0.25}, "25\N{NO-BREAK SPACE}%"),
    ],
)
def test_plurals_genders_cases_lists_and_numbers(language, key, facts, words):
    assert catalogue(language).say(message(key, **facts)) == words


def test_whole_millions_take_their_own_form_where_there_is_one():
    forms = {"n_one": "{{count}} partie", "n_many": "{{count}} de parties", "n_other": "{{count}} parties"}
    french = Catalogue(read_phrases("fr") | forms)
    said = [french.say(message("n", count=count)) for count in (1.5, 2, 2_000_000, 2_000_001)]
    assert said == ["1.5 partie", "2 parties", "2000000 de parties", "2000001 parties"]
    assert french.say(message("page.watchers", count=10**6)).endswith("personnes regardent.")


def test_english_is_served_as_it_is_written():
    written = {key: phrase for pairs in pairs_by_file(ENGLISH).values() for key, phrase in pairs}
    assert read_phrases(ENGLISH) == written


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_shelf_new_mazes_and_the_print_sheet_are_translated(language):
    words = catalogue(language)
    assert all(f"maze_name.{shelf_maze(name).name}" in words.phrases for name in shelf_names())
    names = [new_name(6, seed) for seed in range(2000)]
    ours = {word for name in names for word in english(name).split()}
    theirs = {word for name in names for word in words.say(name).split()}
    assert (len(ours), ours & theirs) == (27, set())
    printed = sheet(UBuild(maze=shelf_maze("butterfly"), claw_chance=0.125), words)
    assert words.phrases["maze_name.Butterfly"] in printed
    assert "12,5\N{NO-BREAK SPACE}%" in printed


def test_every_language_names_itself_and_says_that_it_needs_javascript():
    assert page_file("index") == {"de": "Deutsch", "en": "English", "es": "Español", "fr": "Français"}
    page = (LOCALES.parent / "web" / "static" / "index.html").read_text("utf-8")
    assert sorted(re.findall(r'<p lang="(\w+)">.+JavaScript', page)) == SHIPPED
