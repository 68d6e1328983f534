"""Text as a Moses model reads and writes it: in tokens, escaped, and in its own case."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from assistant.formats.markup import cleaned
from assistant.language.languages import base_language
from assistant.language.lemmas import is_common_word
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint
from assistant.model.text import Span
from assistant.mt.forms import accepted_forms, likeliest_form
from assistant.mt.obeying import capitalised

CASES = ("truecased", "lowercased", "unchanged")

_MOST_FORMS = 12


class Marked(NamedTuple):
    text: str
    line: str  # its tokens, with markup around those that have a constraint
    spans: list[Span]  # of the tokens, in the text


class MosesText:
    def __init__(self, languages: LanguagePair, case: str) -> None:
        from sacremoses import MosesDetokenizer, MosesTokenizer  # slow to import

        self._languages, self._case = languages, case
        source, target = map(base_language, languages)
        self._source, self._target = MosesTokenizer(source), MosesTokenizer(target)
        self._joiner = MosesDetokenizer(target)

    def marked(self, text: str, constraints: Sequence[Constraint]) -> Marked:
        plain, pieces, spans = self._cased(_straight(text)), [], list[Span]()
        for span, constraint in _stretches(len(text), constraints):
            tokens = self._source.tokenize(cleaned(span.of(plain)), escape=False)
            spans += (found.shifted(span.start) for found in _located(tokens, span.of(plain)))
            piece = " ".join(map(self._source.escape_xml, tokens))
            if constraint and piece:
                # The last space keeps a backslash from escaping the quote.
                piece = f'<term translation="{self._forms(constraint)} "> {piece} </term>'
            pieces.append(piece)
        return Marked(text, " ".join(filter(None, pieces)), spans)

    def read(self, line: str, source: str) -> tuple[str, list[Span]]:
        """The text, and where each token is in it. Factors, as in "word|UNK", are dropped."""
        bare = (token.partition("|")[0] or token for token in cleaned(line).split())
        tokens = list(map(self._joiner.unescape_xml, bare))
        if self._case == "lowercased":  # names pass through, and get their capitals back
            words = [word.of(source) for word in find_words(source)]
            names = {w.lower(): w for w in words if not is_common_word(w, self._languages.source)}
            tokens = [names.get(token, token) for token in tokens]
        first = next((at for at, token in enumerate(tokens) if token[0].isalnum()), None)
        if first is not None and next(filter(str.isalnum, source), "").isupper():
            tokens[first] = capitalised(tokens[first])
        text = self._joiner.detokenize(tokens, unescape=False)
        return text, _located(["-" if token == "@-@" else token for token in tokens], text)

    def _forms(self, constraint: Constraint) -> str:
        """Its language model chooses among them."""
        language = self._languages.target
        forms = [likeliest_form(constraint, language), *accepted_forms(constraint, language)]
        lines = (" ".join(self._target.tokenize(_straight(cleaned(form)))) for form in forms)
        cased = (line.lower() if self._case == "lowercased" else line for line in lines)
        return "||".join(islice(dict.fromkeys(cased), _MOST_FORMS))

    def _cased(self, text: str) -> str:
        """It has the same length."""
        if self._case == "lowercased":
            return "".join(letter.lower()[0] for letter in text)
        language = self._languages.source
        for first in find_words(text)[:1] if self._case == "truecased" else ():
            word = first.of(text)
            is_ordinary = is_stop_word(word, language) or is_common_word(word, language)
            if is_ordinary and word.istitle() and word != "I":
                return text[: first.start] + word[0].lower()[0] + text[first.start + 1 :]
        return text


def _straight(text: str) -> str:
    """With the marks that its corpora were normalised to."""
    return text.translate(str.maketrans("’‘“”„«»", "''" + '"' * 5))


def _stretches(
    length: int, constraints: Sequence[Constraint]
) -> Iterator[tuple[Span, Constraint | None]]:
    done = 0
    for constraint in sorted(constraints, key=lambda each: each.span):
        if constraint.span.start >= done:
            yield Span(done, constraint.span.start), None
            yield constraint.span, constraint
            done = constraint.span.end
    yield Span(done, length), None


def _located(tokens: Sequence[str], text: str) -> list[Span]:
    """One that is not found gets an empty span."""
    spans, done = [], 0
    for token in tokens:
        at = text.find(token, done)
        spans.append(Span(at, at + len(token)) if at >= 0 else Span(done, done))
        done = spans[-1].end
    return spans
