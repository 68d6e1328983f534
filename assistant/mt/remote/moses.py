"""A Moses server, by XML-RPC. It is made to write each constraint, and aligns what it writes."""

import xmlrpc.client
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any
from xml.parsers.expat import ExpatError

from assistant.language.words import find_words
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft, Link
from assistant.model.remote import Refused
from assistant.model.text import Span
from assistant.mt.engine import Abilities, Request
from assistant.mt.remote.kind import Kind, Option, Pace
from assistant.mt.remote.moses_text import CASES, Marked, MosesText
from assistant.mt.remote.replies import untranslated
from assistant.remote import faults
from assistant.remote.connection import Connection, Patience


class Moses:
    abilities = Abilities(translates=True, takes_sentences=True, has_confidences=False)

    def __init__(self, connection: Connection, languages: LanguagePair) -> None:
        self._connection = connection
        self._text = MosesText(languages, connection.engine.options.get("case", CASES[0]))

    def translate(self, requests: Sequence[Request]) -> list[list[Draft]]:
        return list(map(self._translate, requests))

    def _translate(self, request: Request) -> list[Draft]:
        marked = self._text.marked(request.text, request.constraints)
        # Strings, not booleans: every version takes those.
        asked: dict[str, object] = {"align": "true", "word-align": "true", "xml-input": "exclusive"}
        if request.drafts > 1:
            asked |= {"nbest": request.drafts, "nbest-distinct": "true"}
        answer = _call(self._connection, asked | {"text": marked.line})
        with faults.expecting(self._connection.engine):
            others = (self._draft(marked, each["hyp"], each) for each in answer.get("nbest", ()))
            drafts = [self._draft(marked, answer["text"], answer), *others]
        distinct = {draft.text: draft for draft in reversed(drafts) if draft.text}
        texts = dict.fromkeys(draft.text for draft in drafts if draft.text)
        return [distinct[text] for text in texts] or [untranslated(request.text)]

    def _draft(self, marked: Marked, line: str, alignments: Any) -> Draft:
        text, spans = self._text.read(line, marked.text)
        sources, targets = _words(marked.text, marked.spans), _words(text, spans)
        pairs = {
            pair
            for i, j in _aligned(alignments, len(spans))
            if 0 <= i < len(sources) and 0 <= j < len(targets)
            for pair in product(targets[j], sources[i])
        }
        return Draft(text, tuple(Link(source, target, 1.0) for target, source in sorted(pairs)))


def _words(text: str, tokens: Sequence[Span]) -> list[list[Span]]:
    words = find_words(text)
    return [[word for word in words if word.overlaps(token)] for token in tokens]


def _aligned(alignments: Any, length: int) -> Iterator[tuple[int, int]]:
    """By word, or by phrase where the words have no alignment, as those that were forced."""
    links = [
        (link["source-word"], link["target-word"]) for link in alignments.get("word-align", ())
    ]
    yield from links
    # The empty phrase that a search starts from has no place. Older versions give no "tgt-end".
    placed = (p for p in alignments.get("align", ()) if 0 <= p["src-start"] <= p["src-end"] < 2**16)
    phrases = sorted(placed, key=lambda phrase: phrase["tgt-start"])
    ends = [*(phrase["tgt-start"] for phrase in phrases[1:]), length]
    for phrase, end in zip(phrases, ends, strict=False):
        written = range(max(phrase["tgt-start"], 0), min(end, length))
        if not any(j in written for _, j in links):
            yield from product(range(phrase["src-start"], phrase["src-end"] + 1), written)


def _call(connection: Connection, asked: dict[str, object]) -> Any:
    call = xmlrpc.client.dumps((asked,), "translate", encoding="utf-8").encode()
    answer = connection.request("POST", data=call, headers={"Content-Type": "text/xml"}).content
    if b"<!DOCTYPE" in answer:  # XML-RPC has none, and one could declare entities
        raise faults.garbled(connection.engine)
    try:
        with faults.expecting(connection.engine):
            return xmlrpc.client.loads(answer)[0][0]
    except xmlrpc.client.Fault as fault:
        detail = faults.fit_to_show(str(fault.faultString), connection.key)
        raise Refused(f"{faults.named(connection.engine)} answered: “{detail}”.") from None
    except (ExpatError, xmlrpc.client.Error):
        raise faults.garbled(connection.engine) from None


def _check(connection: Connection) -> str:
    line = '<term translation="2"> 1 </term>'
    answer = _call(connection, {"text": line, "xml-input": "exclusive"})
    with faults.expecting(connection.engine):
        is_forced = answer["text"].split() == ["2"]
    if is_forced:
        return "Moses, which takes forced phrases."
    raise Refused(
        f"{faults.named(connection.engine)} does not take forced phrases. "
        "Start Moses with -xml-input exclusive."
    )


KIND = Kind(
    "Moses",
    Moses,
    _check,
    example="http://moses.example.org:8080/RPC2",
    path="/RPC2",
    options=(Option("case", "The model’s case", choices=CASES),),
    patience=Patience(read=120),
    pace=Pace(texts=1, calls=4),
    is_steady=True,
)
