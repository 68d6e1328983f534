"""Parts of speech, from a small CRF. `packaging/train_tagger.py` trains it."""

import gzip
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from threading import Lock
from typing import Any, NamedTuple

from assistant.language.dictionary import dictionary
from assistant.language.languages import base_language
from assistant.language.wordlists import FOLDER
from assistant.language.words import find_words, is_stop_word
from assistant.model.text import Span

MODEL = FOLDER / "en.crfsuite.gz"
NEUTRAL_TAG = "X"
MODIFIER = "+"  # ends the label of a verb or an adverb that stands inside a noun phrase

_AUXILIARIES = frozenset(
    ("is", "are", "was", "were", "has", "have", "had", "will", "would", "shall", "should", "can",
     "could", "may", "must", "do", "does", "did")
)  # fmt: skip
_WEIGHING = Lock()
_MARK = re.compile(r"\S")
_PLAIN_MARKS = str.maketrans("’‘“”–—", "''\"\"--")


class TaggedWord(NamedTuple):
    span: Span
    tag: str  # Universal Dependencies' UPOS
    modifies: bool = False  # a participle or an adverb before a noun: "bonded warehouse"


def tag_words(text: str, language: str) -> list[TaggedWord]:
    """The words of `find_words`, each with its part of speech, or "X" if there is no tagger."""
    words = find_words(text)
    if not has_tagger(language) or not words:
        return [TaggedWord(span, NEUTRAL_TAG) for span in words]
    tokens = with_punctuation(text, words)
    tagger, _ = _load()
    labels = dict(zip(tokens, tagger.tag(features([t.of(text) for t in tokens])), strict=True))
    return [
        TaggedWord(span, labels[span].removesuffix(MODIFIER), labels[span].endswith(MODIFIER))
        for span in words
    ]


def certainty(text: str, word: Span) -> float:
    """How likely the tag of an English word is to be right."""
    tokens = with_punctuation(text, find_words(text))
    tagger, index = _own_tagger()[0], tokens.index(word)
    with _WEIGHING:
        labels = tagger.tag(features([token.of(text) for token in tokens]))
        return float(tagger.marginal(labels[index], index))


def has_tagger(language: str) -> bool:
    return base_language(language) == "en"


def with_punctuation(text: str, words: Sequence[Span]) -> list[Span]:
    """The words and the marks between them, which tell the tagger much."""
    tokens: list[Span] = []
    end = 0
    for word in (*words, Span(len(text), len(text))):
        if text[end : word.start] != " ":
            tokens += (Span(*mark.span()) for mark in _MARK.finditer(text, end, word.start))
        tokens.append(word)
        end = word.end
    return tokens[:-1]


class _Features(NamedTuple):
    """What a word says of itself and of its neighbours."""

    word: bytes
    kind: bytes
    own: list[bytes]
    shape: bytes
    to_next: list[bytes]
    to_previous: list[bytes]
    to_second_next: bytes
    to_second_previous: bytes


def features(tokens: Sequence[str]) -> list[list[bytes]]:
    # In a heading capitals say nothing, and would make every word a name.
    is_heading = not any(t.islower() and not is_stop_word(t, "en") for t in tokens)
    # A sentence with no auxiliary has its verb among the words that could also be nouns.
    clause = b"%d%d" % (tokens[-1] == ".", _AUXILIARIES.isdisjoint(tokens))
    edge = _describe("", False)
    row = [edge, edge, *(_describe(token, is_heading) for token in tokens), edge, edge]
    return [
        [
            *this.own,
            *before.to_next,
            *after.to_previous,
            far_before.to_second_next,
            far_after.to_second_previous,
            b"^" + this.shape if before is edge else this.shape,
            b"<" + before.kind + b" " + this.kind,
            b">" + this.kind + b" " + after.kind,
            b"w>" + this.word + b" " + after.kind,
            clause + this.kind,
        ]
        for far_before, before, this, after, far_after in zip(
            row, row[1:], row[2:], row[3:], row[4:], strict=False
        )
    ]


@lru_cache(maxsize=10_000)
def _describe(token: str, ignore_case: bool) -> _Features:
    word = re.sub(r"\d+", "0", token.lower().translate(_PLAIN_MARKS))
    last = word.rpartition("-")[2] or word
    shape = "heading" if ignore_case else "X" * token[:1].isupper() + "X" * token[1:2].isupper()
    shape += "-" * (last != word) + "0" * ("0" in word)
    kind = _dictionary_class(last)

    def encode(**values: str) -> list[bytes]:
        return [f"{name}={value}".encode(errors="replace") for name, value in values.items()]

    return _Features(
        word=word.encode(errors="replace"),
        kind=(word if kind == "closed" else kind).encode(errors="replace"),
        own=encode(w=last, k=kind, p=word[:3], **{f"s{n}": word[-n:] for n in (1, 2, 3, 4)}),
        shape=encode(c=shape)[0],
        to_next=encode(bw=word, bk=kind, bc=shape),
        to_previous=encode(aw=word, ak=kind, ac=shape),
        to_second_next=encode(bbw=word)[0],
        to_second_previous=encode(aaw=word)[0],
    )


def _dictionary_class(word: str) -> str:
    """The word's ending and which others its lemma takes: a clue to words unseen in training."""
    entries = dictionary("en")
    if not word.isalpha() or is_stop_word(word, "en"):
        return "closed"
    entry = entries.get(word)
    if entry is None:
        return "name" if word.capitalize() in entries else "unknown"
    stem = entry.removesuffix("e")
    can_be = (
        stem + "ing" in entries or entry + entry[-1] + "ing" in entries or entry + "ing" in entries,
        entry + "ly" in entries or entry + "ally" in entries or entry[:-1] + "ily" in entries,
        entry + "s" in entries or entry + "es" in entries or entry[:-1] + "ies" in entries,
    )
    return ("" if entry == word else word[-1]) + "".join("01"[flag] for flag in can_be)


@cache
def _load() -> tuple[Any, bytes]:
    """The tagger, and the bytes that it reads from and does not itself keep alive."""
    import pycrfsuite

    # CRFsuite's own `open` fails on Windows paths outside the system's code page.
    model = gzip.decompress(MODEL.read_bytes())
    tagger = pycrfsuite.Tagger()
    tagger.open_inmemory(model)
    return tagger, model


# One that weighs a tag must keep its sentence meanwhile, whatever other threads tag.
_own_tagger = cache(_load.__wrapped__)
