"""All the columns that need no training, for the sentences of one document."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from assistant.difficulty.features import draft, memory, source
from assistant.difficulty.features.columns import (
    Columns,
    Row,
    around,
    beside,
    from_rows,
    owners_of,
)
from assistant.difficulty.features.document import Tally
from assistant.difficulty.features.opinion import second_opinion
from assistant.difficulty.features.terms import FindTerms, terms
from assistant.difficulty.sentence import Sentence, View
from assistant.difficulty.witnesses import Witnesses

_BESIDE = (
    "tag.tag", "word.length", "word.capitals", "draft.words", "draft.jump", "draft.likeness",
    "draft.known", "draft.link", "ambiguity.agreement",
)  # fmt: skip
_AROUND = (
    "confidence.least", "memory.word as word", "memory.has before",
    "opinion.least", "opinion.matched", "opinion.likeness", "opinion.shared",
)  # fmt: skip


def describe(
    sentences: Sequence[Sentence], tally: Tally, witnesses: Witnesses | None, find_terms: FindTerms
) -> Columns:
    """The sentences are all in one view, and the tally has had them."""
    view = sentences[0].view
    groups: list[tuple[str, Callable[[Sentence], Iterator[Row]]]] = [
        ("word", source.word),
        ("tag", source.part_of_speech),
        ("syntax", source.syntax),
        ("terms", partial(terms, find=find_terms)),
        ("document", tally.repetition),
    ]
    if view is not View.SOURCE:
        groups += [("draft", draft.rendering), ("ambiguity", tally.consistency)]
    if view is View.TEXT:
        groups += [("opinion", second_opinion)]
    if view is View.CONFIDENCES:
        groups += [("confidence", draft.confidence), ("confidence", tally.usual_confidence)]
    found = [(group, from_rows(r for s in sentences for r in rows(s))) for group, rows in groups]
    if witnesses and len(witnesses.sources) and len(witnesses.targets):
        found.append(("memory", memory.familiarity(sentences, witnesses)))
        if view is not View.SOURCE:
            found.append(("memory", memory.agreement(sentences, witnesses)))
    columns = {f"{group}.{name}": part[name] for group, part in found for name in part}
    owners = owners_of([len(sentence.words) for sentence in sentences])
    for names, spread in ((_BESIDE, beside), (_AROUND, around)):
        for name in columns.keys() & names:
            columns |= spread(name, columns[name], owners)
    return columns
