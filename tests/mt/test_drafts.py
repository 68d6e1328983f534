"""Drafts without answers, from the real model."""

import pytest

from assistant.model.text import Span
from assistant.mt.engine import Request


def spaced(text):
    return text.replace("\u202f", "~").replace("\u00a0", "~")


@pytest.mark.parametrize(
    ("source", "holds"),
    [
        ("Exports reached 1,250 tonnes.", "1~250"),
        ("Prices rose by 3.5%.", "3,5~%"),
        ("It holds a 5.5 percent stake.", "5,5~%"),
        ("This follows from Article 3.5 of the Agreement.", "3.5"),
        ("The duty covers HS 8703.21 only.", "8703.21"),
        ("It was adopted in 2019.", "2019"),
        ("The dose was 1,250.5 µg.", "1~250,5~µg"),
        ("The plant yields 5 MW, the sensor 5 mW.", "5~mW"),
        ("She had an acute infection of the heart.", "aiguë du cœur"),
        ("Zoë Peña visited Dubai at Christmas.", "Zoë Peña"),
        ("The value {name} is ≤ 5 ± 2.", "{name} est ≤ 5 ± 2"),
        ("See https://example.org/a_b?x=1&y=2 for more.", "https://example.org/a_b?x=1&y=2"),
        ("The term 会議 means meeting.", "会議"),
        ("Russia, Brussels and Egypt are in the news.", "Russie, Bruxelles et l’Égypte"),
        ("The sample holds 10⁷ atoms.", "contient 10⁷ atomes"),
        ("It contains U₂O₇(NH₄)₂ and water.", " U₂O₇(NH₄)₂ "),
        ("Growth was -0.3%.", " -0,3~%"),
        ("Exports reached $2.3 trillion.", "2,3~billions de dollars"),
        ("II. Findings", "II. "),
        ("(b) the importer; or", "; ou"),
        ("The company lost money in Q3 2023.", "troisième trimestre"),
        ("Table of Contents", "Matières"),
        ("They protested against Erdogan's policies.", "Erdogan"),
        ("The WTO met in Geneva.", "OMC"),
        ("It is also very often late.", "très souvent"),
    ],
)
def test_what_models_spoil_comes_through(draft, source, holds):
    assert holds in spaced(draft(source).text)


def test_a_number_in_words_keeps_its_value(draft):
    text = draft("Seventy-three countries took part.").text.lower()
    assert "73" in text or "soixante-treize" in text


def test_dollars_do_not_become_euros(draft):
    text = draft("It cost $5m, €3.2 billion and USD 1,000.").text
    assert sum(map(text.count, ("euro", "€", "EUR"))) == 1


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Yes", "Oui"),
        ("OK", "OK"),
        ("One", "Un"),
        ("Summary", "Résumé"),
        ("...", "..."),
        ("", ""),
        ("12,500", "12~500"),
        ("TRADE POLICY REVIEW", "EXAMEN DE LA POLITIQUE COMMERCIALE"),
    ],
)
def test_short_segments_and_capitals(draft, source, expected):
    assert spaced(draft(source).text) == expected


def test_french_typography(draft):
    text = spaced(draft('He said: "The agreement is dead."').text)
    assert "~: «~L’accord" in text and text.count("~»") == 1


@pytest.mark.parametrize(("target", "holds"), [("de", "Haus"), ("ro", "și")])
def test_other_targets(draft, target, holds):
    assert holds in draft("The house is small and old.", target=target).text


def test_every_sentence_of_a_segment_is_drafted(draft):
    text = draft("The cat sleeps. The dog eats. The house is red. The water is cold.").text
    assert all(word in text for word in ("chat", "chien", "maison", "eau"))


def test_a_very_long_sentence_keeps_all_its_clauses(draft):
    places = ["Japan", "Brazil", "Canada", "Kenya", "Peru", "Chile", "Egypt", "Poland", "Mexico"]
    clause = "the delegation of {} asked the committee to examine the new measures more closely"
    found = draft("At the meeting, " + ", and ".join(map(clause.format, places)) + ".")
    assert found.text.count("délégation") == found.text.count("nouvelles mesures") == len(places)
    assert not found.omitted


def test_words_are_aligned_and_have_confidences(draft):
    source = "The red car stopped at the border."
    found = draft(source)
    assert found.rendering(Span(4, 7)).of(found.text) == "rouge"
    assert "frontière" in found.rendering(Span(27, 33)).of(found.text)
    assert all(0 <= link.confidence <= 1 for link in found.links)
    assert len({link.confidence for link in found.links}) > 1


def test_a_draft_does_not_depend_on_its_batch(drafter, draft):
    texts = [
        "Yes.",
        "The panel met twice.",
        "Imports grew more slowly, and the trade deficit fell to its lowest level in a decade.",
        "Trading partners have welcomed this rule.",
    ]
    together = drafter().draft([Request(text) for text in texts])
    assert [found.text for found in together] == [draft(text).text for text in texts]
