"""Whether a word is part of a term, and whether the draft has the termbase's translation."""

from collections.abc import Callable, Iterator, Sequence

from assistant.difficulty.features.columns import Row
from assistant.difficulty.labels import covered
from assistant.difficulty.sentence import Sentence, View
from assistant.model.term import TermHit
from assistant.mt.obeying import unmet
from assistant.terms.constraints import term_rules

FindTerms = Callable[[str], Sequence[TermHit]]


def terms(sentence: Sentence, find: FindTerms) -> Iterator[Row]:
    rows: list[Row] = [{} for _ in sentence.words]
    hits = find(sentence.text)
    for hit in hits:
        for index in (run := covered(sentence.spans, hit.span)):
            rows[index] = {"length": len(run), "senses": len(hit.senses)}
    if hits and sentence.view is not View.SOURCE:
        wanted = term_rules(sentence.text, hits, sentence.languages).constraints
        missed = unmet(wanted, sentence.draft, sentence.languages.target)
        for constraint in wanted:
            for index in covered(sentence.spans, constraint.span):
                rows[index]["missed"] = constraint in missed
    yield from rows
