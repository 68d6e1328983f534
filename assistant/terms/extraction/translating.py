"""Proposing translations for candidates: from the text's own, or else from the memories."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from assistant.alignment.aligner import Aligner
from assistant.language.dictionary import look_up
from assistant.memory.concordance_translations import Spotter, pulls_of
from assistant.memory.renderings import Renderings
from assistant.memory.renderings_tally import tally
from assistant.model.document import LanguagePair
from assistant.model.extraction import Example, Rendering, TermCandidate
from assistant.terms.extraction.acronyms import acronym_at

_MOST_RENDERINGS = 5
_OWN_FIRST = 2  # of the text's untranslated examples, which show the sense, before the memory's


def translated(
    batch: Sequence[TermCandidate], languages: LanguagePair, aligner: Aligner, memory: Renderings
) -> Iterator[TermCandidate]:
    for candidate, own in zip(batch, _marked(batch, languages, aligner), strict=True):
        examples = shown = own
        if not any(example.target.span for example in own):
            examples = memory.examples(candidate.source)
            shown = [*own[:_OWN_FIRST], *examples, *own[_OWN_FIRST:]]
        renderings = tally(candidate.source, examples, languages)[:_MOST_RENDERINGS]
        if kind := candidate.part_of_speech:
            renderings = [_headword(one, kind, languages.target) for one in renderings]
        yield candidate._replace(
            renderings=tuple(renderings),
            examples=tuple(shown),
            target_abbreviation=_acronym(examples) if candidate.abbreviation else "",
        )


def _marked(
    batch: Sequence[TermCandidate], languages: LanguagePair, aligner: Aligner
) -> Iterator[list[Example]]:
    """The aligner takes them all at once, which is several times quicker."""
    every = [example for candidate in batch for example in candidate.examples]
    pulls = iter(pulls_of(aligner, (e.source for e in every), (e.target.text for e in every)))
    for group in (candidate.examples for candidate in batch):
        sources, targets = [e.source for e in group], [e.target.text for e in group]
        own = list(islice(pulls, len(group)))
        lines = Spotter(aligner, languages).choose(sources, targets, own)
        yield [e._replace(target=line) for e, line in zip(group, lines, strict=True)]


def _acronym(examples: Sequence[Example]) -> str:
    """The one that the translations most often have in brackets after them."""
    found = (acronym_at(text, span.end) for _, (text, span), _ in examples if span)
    return next((acronym for acronym, _ in Counter(filter(None, found)).most_common(1)), "")


def _headword(rendering: Rendering, kind: str, language: str) -> Rendering:
    """The lemma, unless that makes a verb of a participle that stands for an adjective."""
    entry = look_up(rendering.text, language) or rendering.text
    is_verb = kind != "verb" and entry.endswith("r") and not rendering.text.startswith(entry)
    return rendering if is_verb or not entry.islower() else rendering._replace(text=entry)
