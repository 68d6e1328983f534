"""A translator who says what the references say. Only this side of a replay may see them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from assistant.language.phrase_search import phrase_key
from assistant.language.words import find_words, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.question import Occurrence
from assistant.model.text import Span

_MARKS = frozenset(',;:()[]"«»“”?!')


class Translator:
    def __init__(
        self, sources: Sequence[str], references: Sequence[Draft], languages: LanguagePair
    ) -> None:
        """Each reference comes with its links to the source."""
        self._sources, self._references, self._languages = sources, references, languages

    def reply(self, phrase: str, occurrences: Iterable[Occurrence]) -> str:
        """The phrase's commonest rendering, where it has this very form if it can; or nothing."""
        found: tuple[list[str], list[str]] = ([], [])
        for occurrence in occurrences:
            if rendering := self.rendering(occurrence):
                form = occurrence.span.of(self._sources[occurrence.segment - 1])
                found[phrase_key(form) != phrase_key(phrase)].append(rendering)
        if not (renderings := found[0] or found[1]):
            return ""
        ((key, _),) = Counter(map(phrase_key, renderings)).most_common(1)
        spellings = Counter(text for text in renderings if phrase_key(text) == key)
        return max(spellings, key=lambda text: (text[0].islower(), spellings[text]))

    def rendering(self, occurrence: Occurrence) -> str:
        """The reference's words for these, if they stand together and translate nothing else."""
        number, span = occurrence
        source, reference = self._sources[number - 1], self._references[number - 1]
        inside = [link for link in reference.links if link.source.overlaps(span)]
        words = [word.shifted(span.start) for word in find_words(span.of(source))]
        content = [w for w in words if not is_stop_word(w.of(source), self._languages.source)]
        if not inside or not all(any(k.source.overlaps(w) for k in inside) for w in content):
            return ""
        own = {link.target for link in inside}
        ends = [word for word in own if not content or self._is_content(word, reference)]
        if not ends:
            return ""
        whole = Span(min(ends).start, max(ends).end)
        strangers = (k.target for k in reference.links if whole.contains(k.target))
        text = whole.of(reference.text)
        if (
            any(word not in own and self._is_content(word, reference) for word in strangers)
            or len(find_words(text)) > 2 * len(words) + 2
            or _MARKS.intersection(text).difference(span.of(source))
        ):
            return ""
        return text

    def _is_content(self, word: Span, reference: Draft) -> bool:
        return not is_stop_word(word.of(reference.text), self._languages.target)
