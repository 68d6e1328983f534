"""The difficulties that several target languages share."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from assistant.model.question import Occurrence, Question, SharedQuestion
from assistant.questions.answers import answer_key


def shared_first(lists: Mapping[str, Sequence[Question]]) -> list[SharedQuestion]:
    """By the number of languages, then by rank. Each sense of a phrase stays a question."""
    by_phrase: defaultdict[object, list[tuple[int, str, Question]]] = defaultdict(list)
    for language, questions in lists.items():
        for rank, question in enumerate(questions):
            by_phrase[answer_key(question.source)].append((rank, language, question))
    ranked = []
    for alike in by_phrase.values():
        senses: dict[frozenset[Occurrence], Question] = {}
        for *_, question in alike:
            senses.setdefault(frozenset(question.limited_to), question)
        for places, question in senses.items():
            found: dict[str, tuple[int, Question]] = {}
            for rank, language, other in alike:
                if not (places and other.sense and places.isdisjoint(other.occurrences)):
                    found.setdefault(language, (rank, other))
            order = -len(found), sum(rank for rank, _ in found.values())
            by_language = {language: other for language, (_, other) in found.items()}
            ranked.append((order, SharedQuestion(question, by_language)))
    return [shared for _, shared in sorted(ranked, key=lambda pair: pair[0])]
