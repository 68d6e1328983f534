"""The reference documents, for those who may read the memory that is made of them."""

from collections.abc import Sequence
from contextlib import closing

from assistant.model.access import NotFound
from assistant.model.document import LanguagePair
from assistant.model.profile import Sharing
from assistant.model.reference import Reference, Row
from assistant.store.references import Archive
from assistant.store.references.catalogue import find_documents
from assistant.workflow.lifting.quotations import FoundPassages, Quotations
from assistant.workflow.worker import Bench


def documents(words: str, limit: int) -> list[Reference]:
    """Newest first."""
    with Archive.open() as archive:
        return archive.read(find_documents(archive, words, limit=limit))[::-1]


def context(sentence: int, around: int) -> tuple[Reference, list[Row]]:
    with Archive.open() as archive:
        if not (found := archive.version_of(sentence)):
            raise NotFound("No reference document has that sentence. It may have been removed.")
        return found[0], archive.context(sentence, around)


def passages(
    bench: Bench, sources: Sequence[str], languages: LanguagePair, sharing: Sharing
) -> list[FoundPassages]:
    with closing(Quotations(sources, languages, sharing)) as quotations:
        found = [quotations.within(number) for number in range(1, len(sources) + 1)]
        quotations.check()
    return found
