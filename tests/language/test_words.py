import pytest

from assistant.language.words import find_words, is_determiner, is_stop_word


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Tariff-rate quotas - up 3.5%, to 1,250.", "Tariff-rate|quotas|up|3.5|to|1,250"),
        ("l'accord qu’il signe aujourd'hui", "l'|accord|qu’|il|signe|aujourd'hui"),
        ("the panel's and members' 'views'", "the|panel|'s|and|members|views"),
        ("don't, it’s", "don't|it|’s"),
        ("WTO会议2020", "WTO|会|议|2020"),
        ("وافَقَت اللجنة؟ हिन्दी", "وافَقَت|اللجنة|हिन्दी"),
        ("😀 agreed.¹² 1\u00a0250", "agreed|1\u00a0250"),
    ],
)
def test_words(text, words):
    assert [span.of(text) for span in find_words(text)] == words.split("|")


@pytest.mark.parametrize(
    ("language", "stop_words", "content_words"),
    [
        ("en-GB", "The of been ’s", "measure new make"),
        ("fr", "L’ qu' aux sont", "droit grand"),
        ("es", "del según", "medida"),
        ("de", "zum wird", "Zoll"),
        ("ro", "și pentru", "taxă"),
        ("ru", "Для который", "мера"),
        ("fi", "", "the"),
    ],
)
def test_only_function_words_are_stop_words(language, stop_words, content_words):
    words = f"{stop_words} {content_words}".split()
    assert [word for word in words if is_stop_word(word, language)] == stop_words.split()


def test_determiners_include_contractions_but_no_bare_preposition():
    words = ["L’", "du", "aux", "cette", "leurs", "de", "à"]
    assert [word for word in words if is_determiner(word, "fr")] == words[:5]
