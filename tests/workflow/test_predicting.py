import re
import time

import pytest

from assistant.language.typography import default_typography
from assistant.model.concordance import Fragment
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Draft, Rules
from assistant.model.text import Span, Tag, TagKind, Text
from assistant.workflow.predicting.completer import Completer
from assistant.workflow.predicting.phrases import from_memory, own_phrases
from assistant.workflow.predicting.process import PredictingProcess
from assistant.workflow.predicting.setting import Setting
from assistant.workflow.predicting.suggestions import first_word, with_tags
from workflow.jobs import kill_worker

DRAFT = "Le comité a adopté le rapport hier soir."


def setting(source="The committee adopted the report last night.", target="fr", **more):
    return Setting(Text(source), LanguagePair("en", target), default_typography(target), **more)


def offered(text, line, **more):
    """The grey text and what it replaces, with the cursor at the bar and the engine's line."""
    completer = Completer(setting(engine="t5-small", **more))
    before, after = text.split("|")
    completer.typed(Text(before), Text(after))
    while request := completer.wanted:
        completer.receive(request, Draft(line))
    found = completer.suggestion()
    return found and (found.text.plain, after[: found.replaces])


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        (
            "Le gr| a adopté le rapport hier soir.",
            "Le groupe a adopté le rapport hier.",
            ("oupe", ""),
        ),
        (
            "Le gr|Le comité a adopté le rapport",
            "Le groupe a adopté le rapport",
            ("oupe", "Le comité"),
        ),
        ("Le groupe |comité a adopté le", "Le groupe a adopté le", ("a", "comité a")),
        ("Le nouveau|comité a adopté le", "Le nouveau comité a adopté le", None),
        ("Le comi|té a adopté le", "Le comité a adopté le", None),
    ],
)
def test_inside_a_draft_it_leads_back_to_what_follows(text, line, expected):
    assert offered(text, line, draft=Draft(DRAFT), proposed=DRAFT) == expected


def test_a_person_s_words_and_the_bulk_of_a_match_are_not_replaced():
    line = "Le groupe vient de voter pour ce texte."
    assert offered("Le gr| a adopté le rapport hier soir.", line) == ("oupe", "")
    assert offered("Le gr| a adopté le rapport hier soir.", line, proposed=DRAFT) == ("oupe", "")
    assert offered("Le groupe| a adopté le rapport hier soir.", line) is None


def test_typing_along_the_draft_needs_no_engine_and_an_erased_slip_is_forgotten():
    completer = Completer(setting(engine="t5-small", draft=Draft(DRAFT)))
    completer.typed(Text("Le co"), Text(""))
    assert (completer.suggestion().text.plain, completer.wanted) == (DRAFT[5:], None)
    completer.typed(Text("Le cox"), Text(""))
    completer.receive(completer.wanted, Draft("Le coxal"))
    completer.typed(Text("Le co"), Text(""))
    assert (completer.suggestion(), completer.wanted.prefix) == (None, "Le co")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (" l’accord de", " l’accord"),
        ("-être, oui", "-être"),
        (" 1\u00a0250,5 t", " 1\u00a0250,5"),
        (" «\u00a0oui\u00a0»", " «\u00a0oui"),
        (", mais", ","),
    ],
)
def test_what_one_key_takes(text, word):
    assert first_word(text) == word


@pytest.mark.parametrize(
    ("target", "typed", "rest"),
    [
        ("es", "El gr", "upo especial"),
        ("es", "Pagó 1", ".250.000,5"),
        ("es", "Según Ok", "onjo"),
        ("es", "El derecho de i", "mportación"),
        ("es", "El pel", None),
    ],
)
def test_answers_numbers_names_and_fragments_complete_without_an_engine(target, typed, rest):
    source = "The panel told Okonjo that the import duty was 1,250,000.5."
    given = setting(source, target, rules=Rules((Constraint(Span(4, 9), ("grupo especial",)),)))
    fragments = [
        Fragment("import duty", "derecho de importación"),
        Fragment("panel told", "pelotón"),
    ]
    completer = Completer(given)
    completer.phrases = [*own_phrases(given), *from_memory(fragments, given)]
    completer.typed(Text(typed), Text(""))
    found = completer.suggestion()
    assert (found and found.text.plain, completer.wanted) == (rest, None)


def tagged(marked):
    """Such as "a <1>word</1>"."""
    plain, tags = "", []
    for words, closes, number in re.findall(r"([^<]*)(?:<(/?)(\d)>)?", marked):
        plain += words
        kind = TagKind.CLOSE if closes else TagKind.OPEN
        tags += [Tag(int(number), kind, len(plain), "bold")] if number else []
    return Text(plain, tuple(tags))


@pytest.mark.parametrize(
    ("before", "after", "replaces", "line", "expected"),
    [
        ("La ", "", 0, "La <1>taxe</1> monte", "<1>taxe</1> monte"),
        ("La <1>t", "", 0, "La <1>taxe</1> monte", "axe</1> monte"),
        ("La <1>t", "</1>", 0, "La <1>taxe</1> monte", "axe monte"),
        ("La t", "", 0, "La <1>taxe</1> monte", "axe monte"),
        ("", "<1>a</1> <2>b</2> c", 4, "<2>y</2> <1>x</1> c", "<2>y</2> <1>x</1> "),
        ("", "le <1>droit</1> dû", 8, "la taxe dû", "la <1>taxe"),
    ],
)
def test_tags_come_with_their_words_and_none_is_lost(before, after, replaces, line, expected):
    before, after, line, expected = map(tagged, (before, after, line, expected))
    assert with_tags(expected.plain, line.tags, before, after, replaces) == expected


def test_the_process_answers_the_latest_request_even_after_its_death(model):
    process, given = PredictingProcess(), setting(engine=model.name)
    assert not process.is_running
    try:
        for typed in ("L", "Le", "Le gr"):
            process.ask(given, given.request(typed, 1))
        kill_worker()
        while not (reply := process.poll()):
            assert process.is_busy
            time.sleep(0.01)
        assert (reply.drafts[0].text, process.is_busy) == ("Le groupe", False)
    finally:
        process.close()


def test_inside_a_pair_of_tags_only_its_own_words_are_offered():
    source = tagged("The <1>import duty</1> rose.")
    given = setting(engine="t5-small", draft=Draft(source.plain))._replace(source=source)
    completer = Completer(given)
    completer.typed(tagged("The <1>im"), tagged("</1>"))
    assert completer.suggestion().text == Text("port duty")
