"""Cleaning a memory and splitting it, to train an engine. The memory itself is only read."""

import tempfile
from array import array
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from assistant.formats.memories import files
from assistant.formats.tables.columns import require_languages
from assistant.language.languages import base_language, parse_language, same_language
from assistant.model.corpus import PARTS, Cleaning, Flaw, Split, Tally
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.memory import Memory, Unit
from assistant.store.files import replacing
from assistant.store.library import Library
from assistant.workflow.exchange import Progress
from assistant.workflow.library import create_memory, delete_memory, holding

_BATCH = 4000  # pairs that are judged together


class Judged(NamedTuple):
    id: int  # of its unit
    pair: tuple[str, str]  # each on one line, without tags
    flaw: Flaw | None


def languages_of(cleaning: Cleaning) -> LanguagePair:
    """Those given, completed from the memory's where that leaves no choice."""
    name, (_, size, present) = f"The memory “{cleaning.memory}”", holding(cleaning.memory)
    if not size:
        raise InputError(f"{name} is empty.")
    source, target = (tag and parse_language(tag) for tag in (cleaning.source, cleaning.target))
    require_languages(name, (source, target), present)
    with Library.open() as library:
        first = next(library.units(cleaning.memory)).unit
    others = [
        tag
        for tag in dict.fromkeys([*(variant.language for variant in first.variants), *present])
        if not any(given and same_language(tag, given) for given in (source, target))
    ]
    if not (source and target) and len(others) != (not source) + (not target):
        raise InputError(f"{name} holds {', '.join(present)}. Choose two with --from and --to.")
    languages = LanguagePair(source or others[0], target or others[-1])
    if same_language(*languages):
        raise InputError(f"{' and '.join(languages)} are the same language. Choose two.")
    return languages


def clean(
    cleaning: Cleaning,
    into: str | None = None,
    kept_file: Path | None = None,
    dropped_file: Path | None = None,
    progress: Progress = lambda done, total: None,
) -> Tally:
    """Counts the flaws. Kept pairs may go to a new memory or a file, and the others to a file."""
    tally, held = Tally(languages_of(cleaning)), holding(cleaning.memory)
    for named in filter(None, (kept_file, dropped_file)):
        files.check_writable(named.name, held.units)
    with Library.open() as library, ExitStack() as stack:
        if into is not None and (not into.strip() or into in (m.name for m in library.memories())):
            raise InputError(f"The clean pairs need a new memory, and “{into}” is no new name.")
        scratch = {p: stack.enter_context(replacing(p)) for p in (kept_file, dropped_file) if p}
        kept: dict[int, Flaw | None] = {}
        dropped = kept.copy()
        for id, _, flaw in _judged(library, cleaning, tally, progress):
            (dropped if flaw else kept)[id] = flaw
        tags = [t for side in tally.languages for t in held.languages if same_language(t, side)]
        for path, chosen in ((kept_file, kept), (dropped_file, dropped)):
            if path:
                with scratch[path].open("wb") as output:
                    units = _units(library, chosen, tally.languages)
                    files.write_units(output, path.name, units, tags, "", tags[0])
        if into:
            from assistant.memory.index import update_indexes

            create_memory(Memory(into, confidential=held.memory.confidential))
            try:
                units = _units(library, kept, tally.languages)
                library.add(into, units, lambda done: progress(done, len(kept)))
                update_indexes(library, into, progress)
                stack.close()
            except BaseException:  # a part of the pairs would pass for all of them
                delete_memory(into)
                raise
    return tally


def split(
    cleaning: Cleaning, how: Split, folder: Path, progress: Progress = lambda done, total: None
) -> Tally:
    """Writes train.en, train.fr, tune.en and so on: a sentence a line, in the memory's order."""
    from assistant.memory.corpus import fingerprint
    from assistant.memory.corpus_split import draw

    tally = Tally(languages := languages_of(cleaning))
    writers = [_writer(language, how) for language in languages]
    prints = array("Q"), array("Q")
    with Library.open() as library, ExitStack() as stack:
        waiting = stack.enter_context(tempfile.TemporaryFile(dir=library.folder))
        for _, pair, flaw in _judged(library, cleaning, tally, progress):
            for text, write, own in zip(pair, writers, prints, strict=True) if not flaw else ():
                own.append(fingerprint(text))
                waiting.write(f"{write(text)}\n".encode())
        held_out = draw(*prints, how)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{folder} cannot be made: {error.strerror}.") from error
        outputs = {
            (part, side): stack.enter_context(stack.enter_context(replacing(path)).open("wb"))
            for part in PARTS
            for side, path in enumerate(folder / f"{part}.{language}" for language in languages)
        }
        waiting.seek(0)
        for number, line in enumerate(waiting):
            outputs[held_out.get(number // 2, "train"), number % 2].write(line)
        for output in outputs.values():  # so that a full disk replaces none of them
            output.flush()
    return tally


def holds_split(folder: Path) -> bool:
    return any(path for part in PARTS for path in folder.glob(f"{part}.*"))


def _judged(
    library: Library, cleaning: Cleaning, tally: Tally, progress: Progress
) -> Iterator[Judged]:
    """Each unit that has either language; and counts it."""
    from assistant.memory.corpus import Inspector  # the window opens its dialog without NumPy
    from assistant.workflow.aligning import known_words

    source, target = tally.languages
    inspector = Inspector(cleaning, tally.languages, known_words(library, tally.languages))
    total, stored = library.count(cleaning.memory), library.units(cleaning.memory)
    size = total // (total // _BATCH + 1) + 1  # even batches, since a small one learns little
    for done, batch in enumerate(iter(lambda: list(islice(stored, size)), [])):
        progress(done * size, total)
        lines = ((id, (_line(unit, source), _line(unit, target))) for id, _, unit in batch)
        pairs = {id: pair for id, pair in lines if any(pair)}
        for (id, pair), flaw in zip(pairs.items(), inspector.flaws([*pairs.values()]), strict=True):
            if flaw:
                tally.dropped[flaw] += 1
            else:
                tally.kept += 1
            yield Judged(id, pair, flaw)


def _units(
    library: Library, flaws: dict[int, Flaw | None], languages: LanguagePair
) -> Iterator[Unit]:
    """With one text in each language. A flaw goes before the document, which a table shows."""
    ids = list(flaws)
    for start in range(0, len(ids), _BATCH):
        for id, _, unit in library.read(ids[start : start + _BATCH]):
            sides = ([v for v in unit.variants if same_language(v.language, t)] for t in languages)
            yield unit._replace(
                variants=tuple(side[0] for side in sides if side),
                document=": ".join(filter(None, (flaws[id], unit.document))),
            )


def _line(unit: Unit, language: str) -> str:
    texts = (v.text.plain for v in unit.variants if same_language(v.language, language))
    return " ".join(next(texts, "").split())


def _writer(language: str, how: Split) -> Callable[[str], str]:
    if not how.tokenise:
        return str.lower if how.lowercase else str
    from sacremoses import MosesTokenizer

    tokeniser = MosesTokenizer(base_language(language))

    def write(text: str) -> str:
        tokens: str = tokeniser.tokenize(text, return_str=True)
        return tokens.lower() if how.lowercase else tokens

    return write
