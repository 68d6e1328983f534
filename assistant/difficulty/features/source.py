"""What a word, its part of speech and its place in the sentence say, before any draft."""

from collections.abc import Iterator

from assistant.difficulty.features.columns import Row
from assistant.difficulty.segmentations import chunks
from assistant.difficulty.sentence import Sentence
from assistant.language.lemmas import is_known, lemma
from assistant.language.tagging import has_tagger

# In an order that puts like with like, since a tree cuts a range in two.
_TAGS = (
    "NUM", "PROPN", "SYM", "X", "NP", "NOUN", "ADJ", "ADV", "VERB", "VP", "AUX", "PART", "PRON",
    "SCONJ", "ADP", "DET", "CCONJ", "INTJ",
)  # fmt: skip
_CODES = {tag: code for code, tag in enumerate(_TAGS)}
_MARKS = {
    mark: code for code, marks in enumerate((",", ";:", ".?!", "([", ")]"), 2) for mark in marks
}


def word(sentence: Sentence) -> Iterator[Row]:
    text, spans, language = sentence.text, sentence.spans, sentence.languages.source
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    gaps = [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    marks = [_MARKS.get(gap[0], 1) if gap else 0 for gap in gaps]
    depth = 0
    for index, span in enumerate(spans):
        written = span.of(text)
        depth += gaps[index].count("(") - gaps[index].count(")")
        yield {
            "length": len(written),
            "capitals": written[0].isupper() + (len(written) > 1 and written.isupper()),
            "digits": any(map(str.isdigit, written)) + written.isdigit(),
            "hyphens": written.count("-"),
            "stop": sentence.is_stop[index],
            "known": is_known(written, language),
            "inflected": lemma(written, language) != sentence.words[index],
            "mark before": marks[index],
            "mark after": marks[index + 1],
            "bracketed": depth > 0,
            "from start": index,
            "from end": len(spans) - index,
            "sentence length": len(spans),
        }


def part_of_speech(sentence: Sentence) -> Iterator[Row]:
    is_tagged = has_tagger(sentence.languages.source)
    for tagged in sentence.tagged:
        yield {"tag": _CODES.get(tagged.tag, -1), "modifies": tagged.modifies} if is_tagged else {}


def syntax(sentence: Sentence) -> Iterator[Row]:
    """There is no parser: the prepositions and clauses opened so far stand in for depth."""
    found = list(chunks(sentence.text, sentence.tagged, sentence.languages.source))
    verbs = sum(kind == "VP" for _, kind in found)
    clauses = prepositions = 0
    for run, kind in found:
        clauses += kind in ("VP", "SCONJ")
        prepositions = 0 if kind == "VP" else prepositions + (kind == "ADP")
        nouns = sum(sentence.tag(index) in ("NOUN", "PROPN") for index in run)
        for index in run:
            yield {
                "chunk": _CODES.get(kind, -1),
                "chunk length": len(run),
                "to head": run[-1] - index,
                "nouns": nouns,
                "clauses": clauses,
                "prepositions": prepositions,
                "verbs": verbs,
            }
