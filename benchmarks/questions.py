"""Whether answering the top questions makes drafts better.

A translator is replayed from the reference: each question gets the commonest translation that the
reference gives its phrase, and is skipped where the aligner finds none.
"""

import sys
from collections import Counter

from assistant.model.document import LanguagePair
from assistant.model.question import Answer, Question
from assistant.mt.engine import Request
from assistant.questions.answers import AnswerIndex
from assistant.questions.planner import Planner
from corpora import Case, drafter, longest_documents, plain, ter
from phrase_pairs import Links, aligned, phrase_pairs

SETS = {"tico19-dev.en-fr.tsv": 3, "mersenne.en-fr.tsv.gz": 3}
LANGUAGES = LanguagePair("en", "fr")
QUESTIONS = 20


def reply(question: Question, cases: list[Case], links: list[Links]) -> Answer | None:
    found: Counter[str] = Counter()
    for number, span in question.occurrences:
        case = cases[number - 1]
        if span.of(case.source).lower() == question.source.lower():
            pairs = dict(phrase_pairs(case, links[number - 1]))
            found.update([pairs[span].of(case.reference)] if span in pairs else [])
    return Answer(question.source, found.most_common(1)[0][0]) if found else None


def replay(name: str, cases: list[Case], links: list[Links]) -> None:
    engine, sources = drafter(), [case.source for case in cases]
    free = engine.draft([Request(source) for source in sources])
    planner = Planner(sources, LANGUAGES, engine)
    planner.add(dict(enumerate(free, 1)))
    replies = {q: a for q in planner.questions(QUESTIONS) if (a := reply(q, cases, links))}
    constraints = AnswerIndex(sources, LANGUAGES).constraints(list(replies.values()))
    drafts = engine.draft(
        [Request(sources[n], constraints.get(n + 1, ()), free[n]) for n in range(len(cases))]
    )
    offered = sum(
        plain(answer.target).lower() in (plain(c.text).lower() for c in question.candidates)
        for question, answer in replies.items()
    )
    before, after = (ter([draft.text for draft in found], cases) for found in (free, drafts))
    print(f"| {name} | {len(cases)} | {len(replies)} | {offered} | {before:.1f} | {after:.1f} |")
    sys.stdout.flush()


def main() -> None:
    print("| Document | Segments | Answered | Among the candidates | TER before | after |")
    print("|---" * 6 + "|")
    documents = {}
    for name, count in SETS.items():
        documents |= longest_documents(f"parallel/{name}", count)
    links = aligned([case for cases in documents.values() for case in cases])
    for name, cases in documents.items():
        replay(name, cases, links[: len(cases)])
        del links[: len(cases)]


if __name__ == "__main__":
    main()
