"""Where sentences end for this user: by Foreword's rules or an SRX file's, less abbreviations."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from assistant.language.languages import same_language
from assistant.language.sentences import sentence_breaks, spans_between
from assistant.model.text import Span

if TYPE_CHECKING:
    from assistant.formats.srx import Srx


class Splitter:
    def __init__(
        self,
        language: str,
        abbreviations: Mapping[str, Sequence[str]] | None = None,
        srx: "Srx | None" = None,
    ) -> None:
        """Abbreviations are by language, and end in their full stop."""
        self._language = language
        self._rules = srx.for_language(language) if srx else None
        lists = (
            words for tag, words in (abbreviations or {}).items() if same_language(tag, language)
        )
        self._abbreviation = _any_of(word for words in lists for word in words)

    def __call__(self, text: str) -> list[Span]:
        rules = self._rules
        breaks = set() if rules and rules.is_whole else set(sentence_breaks(text, self._language))
        if rules:
            breaks = rules.breaks(text, breaks)
        if breaks and self._abbreviation:
            for found in self._abbreviation.finditer(text):
                breaks.difference_update(range(found.start() + 1, found.end() + 1))
        return _with_stray_marks(text, spans_between(text, sorted(breaks)))


def _any_of(abbreviations: Iterable[str]) -> re.Pattern[str] | None:
    """One in lower case also stands for its capitalised form. Some rules break after the space."""
    forms = {form for word in abbreviations for form in (word, word[:1].upper() + word[1:])}
    longest_first = sorted(forms, key=len, reverse=True)
    patterns = [r"\s*".join(map(re.escape, form.split())) for form in longest_first]
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})[^\S\n]*") if patterns else None


def _with_stray_marks(text: str, spans: list[Span]) -> list[Span]:
    """Rules may cut a closing mark off its sentence, where it would be in no segment."""
    joined = spans[:1]
    for before, span in pairwise(spans):
        if before.end == span.start and not any(map(str.isalnum, span.of(text))):
            joined[-1] = Span(joined[-1].start, span.end)
        else:
            joined.append(span)
    return joined
