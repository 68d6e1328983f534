"""What the drafter does above an engine, in pairs other than English into Latin script."""

import pytest

from assistant.language.typography import default_typography
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Abilities, Request
from assistant.mt.names import lost_names


class Phrasebook:
    abilities = Abilities(translates=True, takes_sentences=True)

    def __init__(self, sentences):
        self._sentences = sentences

    def translate(self, requests):
        return [[Draft(self._sentences[request.text])] for request in requests]


@pytest.mark.parametrize(
    ("pair", "source", "sentences", "wanted"),
    [
        ("zh en", "它来了。它走了吗？", {"它来了。": "It came.", "它走了吗？": "Is it gone"},
         "It came. Is it gone?"),
        ("zh en", "是", {"是": "Yes"}, "Yes"),
        ("en zh", "A dog came.", {"A dog came.": "狗来了"}, "狗来了。"),
        ("hi en", "कुत्ता आया।", {"कुत्ता आया।": "A dog came."}, "A dog came."),
        ("en ar", "Who came?", {"Who came?": "من جاء؟"}, "من جاء؟"),
    ],
)  # fmt: skip
def test_stops_and_words_of_other_scripts(pair, source, sentences, wanted):
    languages = LanguagePair(*pair.split())
    drafter = Drafter(Phrasebook(sentences), languages, default_typography(languages.target))
    assert drafter.draft([Request(source)])[0].text == wanted


@pytest.mark.parametrize(
    ("language", "source", "draft", "lost"),
    [
        ("en", "Kowalczyk left UNCTAD.", "Kowal a quitté.", ["Kowalczyk", "UNCTAD"]),
        ("en", "Kowalczyk left UNCTAD.", "Ковальчик ушёл.", ["UNCTAD"]),
        ("ru", "Пришёл Ковальчик.", "Kovalchik came.", []),
        ("de", "Die Zollrückvergütungsfrist endet.", "The drawback period ends.", []),
        ("sw", "Tulimwona Kowalczyk.", "We saw Kowal.", ["Kowalczyk"]),
    ],
)
def test_only_a_name_that_would_be_copied_is_forced_back(language, source, draft, lost):
    assert [c.targets[0] for c in lost_names(source, Draft(draft), language, [])] == lost
