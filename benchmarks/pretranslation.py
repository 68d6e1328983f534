"""On real matches from 70 to 99%: the chosen draft, against the raw match and the engine alone."""

import html
import re
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from assistant.language.typography import default_typography
from assistant.memory.lexicons import WordAligner, learn
from assistant.memory.matching import Matcher
from assistant.memory.pretranslation import LEAST_SCORE, Pretranslator
from assistant.model.document import LanguagePair
from assistant.model.memory import Match, Unit, Variant
from assistant.model.text import Text
from assistant.mt.engine import Request
from assistant.store.library import Library
from corpora import Case, drafter, rows, ter

LANGUAGES = LanguagePair("en", "fr")
SETS = {  # the memory, and the new work
    "Europarl": ("europarl-2009.en-fr.tsv.gz", "europarl-2010.en-fr.tsv.gz"),
    "EUR-Lex": ("eurlex-markup-dev.en-fr.tsv", "eurlex-markup-test.en-fr.tsv"),
}
MOST_CASES = 600


def load(name: str) -> list[Case]:
    def bare(text: str) -> str:
        return html.unescape(re.sub(r"<[^>]*>", "", text)).strip() if "markup" in name else text

    return [Case(bare(row["source"]), bare(row["target"])) for row in rows(f"parallel/{name}")]


def fill(library: Library, cases: list[Case]) -> None:
    pairs = (map(Variant, LANGUAGES, map(Text, case[:2])) for case in cases)
    library.add("Archive", (Unit(tuple(pair)) for pair in pairs))
    learn(library, LANGUAGES)


def fuzzy(library: Library, cases: list[Case]) -> dict[Case, Match]:
    """The first distinct sources whose best match is in the band."""
    matcher, found = Matcher(library, LANGUAGES), {}
    for case in {case.source: case for case in cases}.values():
        best = matcher.matches(Text(case.source), least=LEAST_SCORE, limit=1)
        if best and best[0].score < 100:
            found[case] = best[0]
        if len(found) == MOST_CASES:
            break
    return found


def report(name: str, library: Library, found: dict[Case, Match]) -> None:
    cases, engine = list(found), drafter()
    drafts = engine.draft([Request(case.source) for case in cases])
    pretranslator = Pretranslator(
        WordAligner(library, LANGUAGES), LANGUAGES, default_typography("fr")
    )
    chosen, ways = [], Counter[str]()
    for (case, match), draft in zip(found.items(), drafts, strict=True):
        by_rule = pretranslator.without_engine(match, Text(case.source), ())
        reuse = by_rule or pretranslator.with_engine(match, Text(case.source), (), draft)
        chosen.append(reuse.target.plain if reuse else draft.text)
        ways["rule" if by_rule else "patch" if reuse else "draft"] += 1
    sides = ([match.target.plain for match in found.values()], [d.text for d in drafts], chosen)
    print(
        f"| {name} | {len(cases)} | {ways['rule']} | {ways['patch']} |",
        *(f"{ter(side, cases):.1f} |" for side in sides),
        flush=True,
    )


def main() -> None:
    print("| Set | Matches | Repaired by rule | by the engine | TER: match | engine | chosen |")
    print("|---" * 7 + "|")
    for name, (memory, work) in SETS.items():
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Library.open(Path(folder))) as library,
        ):
            fill(library, load(memory))
            report(name, library, fuzzy(library, load(work)))


if __name__ == "__main__":
    main()
