"""Whether drafts obey their answers, and at what cost to the rest of the sentence."""

import re
from collections import Counter

from assistant.mt.drafter import Drafter
from assistant.mt.engine import Request
from corpora import Case, drafter, longest_documents, plain, ter, with_terms
from phrase_pairs import aligned, answered

TERM_SETS = [
    "wmt21-dev.en-fr",
    "sap.en-fr",
    "sap.en-de",
    "dinu-iate-414.en-de",
    "dinu-iate-581.en-de",
    "dinu-wiktionary-727.en-de",
    "dinu-wiktionary-975.en-de",
]


def count(phrase: str, text: str) -> int:
    """Counted here, so that the product does not mark its own work. Only case is forgiven."""
    pattern = rf"(?<!\w){re.escape(plain(phrase))}(?!\w)"
    return len(re.findall(pattern, plain(text), re.IGNORECASE))


def is_obeyed(case: Case, draft: str) -> bool:
    wanted = Counter(answer.targets[0] for answer in case.answers)
    return all(count(target, draft) >= times for target, times in wanted.items())


def says_twice(case: Case, draft: str, free: str) -> bool:
    """An answer, or a long word of it, recurs more than in the reference and the free draft."""
    targets = [answer.targets[0] for answer in case.answers]
    phrases = {*targets, *re.findall(r"\w{5,}", " ".join(targets))}
    return any(
        count(phrase, draft) > max(1, count(phrase, case.reference), count(phrase, free))
        for phrase in phrases
    )


def has_junk_tail(case: Case, draft: str, free: str) -> bool:
    """It goes on after its sentence has ended, or runs much too long."""

    def stops(text: str) -> int:
        return len(re.findall(r"[.!?]\W*\s\w", text))

    others = (case.source, case.reference, free)
    longest = max(len(text.split()) for text in others)
    return stops(draft) > max(map(stops, others)) or len(draft.split()) > 1.3 * longest + 3


def report(name: str, cases: list[Case], engine: Drafter) -> None:
    free = engine.draft([Request(case.source) for case in cases])
    drafts = engine.draft([Request(case.source, case.answers) for case in cases])
    kept = engine.draft([Request(c.source, c.answers, f) for c, f in zip(cases, free, strict=True)])
    before, after = [draft.text for draft in free], [draft.text for draft in drafts]
    triples = list(zip(cases, after, before, strict=True))
    print(
        f"| {name} | {len(cases):,} "
        f"| {sum(map(is_obeyed, cases, before)) / len(cases):.1%} "
        f"| {sum(map(is_obeyed, cases, after)) / len(cases):.1%} "
        f"| {ter(before, cases):.1f} | {ter(after, cases):.1f} "
        f"| {ter([draft.text for draft in kept], cases):.1f} "
        f"| {sum(says_twice(*triple) for triple in triples) / len(cases):.1%} "
        f"| {sum(has_junk_tail(*triple) for triple in triples)} |",
        flush=True,
    )


def main() -> None:
    print(
        "| Set | Sentences | Obeyed, free | with answers | TER, free | with answers "
        "| in the window | Said twice | Junk tails |\n" + "|---" * 9 + "|"
    )
    engines = {language: drafter(language) for language in ("fr", "de")}
    for name in TERM_SETS:
        report(name, with_terms(name), engines[name[-2:]])
    for name, documents in (("tico19-dev", 3), ("ntrex", 15)):
        found = longest_documents(f"parallel/{name}.en-fr.tsv", documents)
        cases = [case for document in found.values() for case in document]
        report(f"{name}, 30% of words", answered(cases, aligned(cases), 0.3), engines["fr"])


if __name__ == "__main__":
    main()
