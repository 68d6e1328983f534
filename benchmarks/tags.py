"""Tags carried to a reference that was stripped of its own, as they are to a match from a memory.

A pair is right if it holds the same words as in the reference, and a single tag if as many words
stand before it. Inner tags are those that neither span the whole source nor stand at its edge.
"""

import html
import re
import tempfile
from collections import Counter
from pathlib import Path

import click

from assistant.formats.memories import read_units
from assistant.memory.lexicons import WordAligner, learn
from assistant.model.document import LanguagePair
from assistant.model.memory import Unit, Variant
from assistant.model.text import Tag, TagKind, Text
from assistant.mt.tags import carry_tags
from assistant.store.library import Library
from corpora import DATA, rows

FRENCH = LanguagePair("en", "fr")
MEMORY = "parallel/europarl-2009.en-fr.tsv.gz"
SETS = ("eurlex-markup-dev", "eurlex-markup-test", "salesforce-xml-dev")

_TAG = re.compile(r"<(/?)([^\s<>/]+(?: [^<>]*?)?)(/?)>")


def parse(xml: str) -> Text:
    """A tag's label is its markup, which tells it from others only in the EUR-Lex sets."""
    plain, done, tags, opened = "", 0, [], []
    for found in _TAG.finditer(xml):
        plain, done = plain + html.unescape(xml[done : found.start()]), found.end()
        if found[1]:
            opening = opened.pop()
            tags.append(Tag(opening.id, TagKind.CLOSE, len(plain), opening.label))
        else:
            kind = TagKind.OBJECT if found[3] else TagKind.OPEN
            tags.append(Tag(len(tags) + 1, kind, len(plain), found[2]))
            opened += tags[-1:] * (kind is TagKind.OPEN)
    return Text(plain + html.unescape(xml[done:]), tuple(tags))


def tagged_pairs(name: str) -> list[tuple[Text, Text]]:
    return [(parse(r["source"]), parse(r["target"])) for r in rows(f"parallel/{name}.en-fr.tsv")]


def unit(pair: tuple[Text, Text]) -> Unit:
    return Unit(tuple(Variant(tag, Text(t.plain)) for tag, t in zip(FRENCH, pair, strict=True)))


def places(text: Text) -> dict[int, tuple[object, ...]]:
    """Each tag's label, and how many letters and digits stand before each of its ends."""
    found: dict[int, tuple[object, ...]] = {}
    for tag in text.tags:
        before = sum(map(str.isalnum, text.plain[: tag.offset]))
        found[tag.id] = (*found.get(tag.id, (tag.label,)), before)
    return found


def is_well_formed(source: Text, target: Text) -> bool:
    def parents(text: Text) -> dict[int, list[int]] | None:
        opened, found = [], {}
        for tag in text.tags:
            if tag.kind is TagKind.CLOSE:
                if not opened or opened.pop() != tag.id:
                    return None
            else:
                found[tag.id] = [*opened]
                opened += [tag.id] * (tag.kind is TagKind.OPEN)
        return None if opened else found

    offsets = [0, *(tag.offset for tag in target.tags), len(target.plain)]
    has_all = len(target.tags) == len(source.tags) and parents(target) == parents(source)
    return has_all and offsets == sorted(offsets)


def measure(name: str, library: Library) -> list[tuple[Text, Text, Text]]:
    """Prints the figures, and gives each source, reference and result that has a wrong tag."""
    pairs = [(source, reference) for source, reference in tagged_pairs(name) if source.tags]
    drafts = WordAligner(library, FRENCH).align([(s.plain, r.plain) for s, r in pairs])
    count, wrong = Counter[str](), []
    for (source, reference), draft in zip(pairs, drafts, strict=True):
        result = carry_tags(source, draft, FRENCH)
        count["well-formed"] += is_well_formed(source, result)
        wanted, ours = Counter(places(reference).values()), places(result)
        edges, missed = {0, sum(map(str.isalnum, source.plain))}, False
        for id, (_, *ends) in places(source).items():
            is_right = wanted[ours[id]] > 0
            wanted[ours[id]] -= 1
            missed |= not is_right
            for group in ("all", "inner")[: 1 + (not edges.issuperset(ends))]:
                count[group] += 1
                count[f"{group} right"] += is_right
        wrong += [(source, reference, result)] * missed
    shares = (
        f"{count[f'{g} right'] / count[g]:.1%} of {count[g]:,} ({g})" for g in ("all", "inner")
    )
    print(f"  {name}: right {', '.join(shares)}; well-formed {count['well-formed']}/{len(pairs)}")
    return wrong


@click.command(help=__doc__)
@click.option("--set", "sets", multiple=True, default=SETS, help="Measure this set only.")
def main(sets: tuple[str, ...]) -> None:
    for memory in (None, MEMORY):
        with tempfile.TemporaryDirectory() as folder, Library.open(Path(folder)) as library:
            if memory:
                library.add("General", read_units(DATA / memory, print, source="en", target="fr"))
                learn(library, FRENCH)
            print(f"With {memory or 'an empty library'}")
            for name in sets:
                measure(name, library)
            print("And with the sets' own sentences, without tags: a match is in the library")
            library.add("Own", (unit(pair) for name in sets for pair in tagged_pairs(name)))
            learn(library, FRENCH)
            for name in sets:
                measure(name, library)


if __name__ == "__main__":
    main()
