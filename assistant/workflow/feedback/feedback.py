"""Taking in feedback, from a table or from anywhere else."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from assistant.formats.feedback_table import FeedbackTable
from assistant.formats.markup import cleaned
from assistant.language.detection import detect_language
from assistant.language.languages import parse_language
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.feedback import Feedback, Pile, Received
from assistant.model.remote import Clearance
from assistant.mt.catalogue import models_for
from assistant.mt.engines import NO_ENGINE, model_of
from assistant.store.feedback import FeedbackStore, Judged, key_of
from assistant.store.files import read_file
from assistant.workflow.worker import Bench

Progress = Callable[[int, int], None]

_AT_ONCE = 500  # items that are judged and stored together


def receive(
    items: Iterable[Feedback],
    origin: str,
    progress: Progress = lambda done, total: None,
    reverse_engine: str | None = None,
) -> Received:
    """Filters and stores what is new. If an item has a `fault`, nothing is stored.

    If it is stopped, what is stored stays, and receiving the same items again adds the rest.
    The reverse engine is by default an installed model that serves the opposite direction.
    """
    given = [*map(_tidied, items)]
    piles = Counter[Pile]()
    with FeedbackStore.open() as store:
        new = [item for item in {key_of(i): i for i in given}.values() if not store.has(item)]
        for judged in _judged(store, new, reverse_engine):
            piles.update(store.add(judged, origin))
            progress(piles.total(), len(new))
    known = len(given) - piles.total()
    return Received(piles[Pile.USEFUL], piles[Pile.FILTERED], piles[Pile.REMARKS], known)


def import_table(
    path: Path,
    source: str | None,
    target: str | None,
    progress: Progress = lambda done, total: None,
    reverse_engine: str | None = None,
) -> Received:
    """A language that is not given is detected."""
    source, target = (tag and parse_language(tag) for tag in (source, target))
    table = FeedbackTable(path.name, read_file(path), (source, target))
    source, target = source or _language(table, "source"), target or _language(table, "translation")
    if not source or not target or source == target:
        raise InputError(
            f"The languages of {path.name} cannot be told. Give both, as in --from en --to fr."
        )
    items, problems = table.read(LanguagePair(source, target))
    return receive(items, path.name, progress, reverse_engine)._replace(problems=tuple(problems))


def import_in_worker(bench: Bench, path: Path, languages: LanguagePair) -> Received:
    return import_table(path, *languages, bench.report_progress)


def likely_languages(path: Path) -> tuple[str | None, str | None]:
    table = FeedbackTable(path.name, read_file(path), (None, None))
    return _language(table, "source"), _language(table, "translation")


def filter_again() -> int:
    """Judges the stored items by the decisions made since. Returns how many changed piles."""
    from assistant.learning.feedback import sifting  # NumPy is slow to import

    with FeedbackStore.open() as store:
        return sifting.filter_again(store)


def _language(table: FeedbackTable, role: str) -> str | None:
    return table.stated(role) or detect_language(table.text(role))


def _tidied(item: Feedback) -> Feedback:
    if item.fault:
        raise InputError(item.fault)
    texts = {
        name: cleaned(value).strip()
        for name, value in item._asdict().items()
        if isinstance(value, str)
    }
    languages = LanguagePair(*map(parse_language, item.languages))
    return Feedback(languages, rating=item.rating, **texts)


def _judged(
    store: FeedbackStore, items: Sequence[Feedback], engine: str | None
) -> Iterator[list[Judged]]:
    if corrections := [item for item in items if item.corrects]:
        from assistant.learning.feedback.sifting import Sifter, learned_filter
        from assistant.store.library import Library

        sieve = learned_filter(store)
        with Library.open() as library:
            for languages in dict.fromkeys(item.languages for item in corrections):
                sifter = Sifter(library, languages, sieve, _reverse(languages, engine))
                own = [item for item in corrections if item.languages == languages]
                for at in range(0, len(own), _AT_ONCE):
                    yield sifter.judged(own[at : at + _AT_ONCE])
    yield [Judged(item) for item in items if not item.corrects]


def _reverse(
    languages: LanguagePair, name: str | None
) -> Callable[[Sequence[str]], list[str]] | None:
    from assistant.language.typography import default_typography
    from assistant.mt.engine import Request
    from assistant.workflow.engines.consent import by_naming
    from assistant.workflow.engines.opening import drafter_for

    back, clearance = LanguagePair(languages.target, languages.source), Clearance(by_naming(name))
    name = name or next((model.name for model in models_for(back) if model.is_installed), NO_ENGINE)
    if name == NO_ENGINE:
        return None
    if (model := model_of(name, back)) and not model.is_installed:
        raise InputError(f"{name} is not installed. Install it, or choose another reverse engine.")
    drafter = drafter_for(name, back, default_typography(back.target), clearance)
    return lambda texts: [draft.text for draft in drafter.draft([*map(Request, texts)])]
