"""Where classifiers are kept: the shipped ones, and those trained in a library."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from urllib.parse import quote, unquote

from assistant.difficulty.classifier import DAMAGE, Classifier
from assistant.difficulty.sentence import View
from assistant.language.languages import base_language
from assistant.model.document import LanguagePair
from assistant.store.library import Library
from assistant_resources import ROOT

SHIPPED = ROOT / "difficulty"
ANY_PAIR = "any"
FOLDER = "difficulty"


def pair_key(languages: LanguagePair) -> str:
    return "_".join(map(base_language, languages))


def shipped_path(pair: str, view: View) -> Path:
    return SHIPPED / f"{pair}.{view}.npz"


def shipped(languages: LanguagePair, view: View) -> Classifier:
    path = shipped_path(pair_key(languages), view)
    return _shipped(path if path.exists() else shipped_path(ANY_PAIR, view))


class Shelf:
    """A library's classifiers for one language pair and engine. They are a cache."""

    def __init__(self, library: Library, languages: LanguagePair, engine: str) -> None:
        self._library, self._languages = library, languages
        self._stem = f"{pair_key(languages)}.{quote(engine, safe='')}"

    def path(self, ending: str) -> Path:
        return self._library.folder / FOLDER / f"{self._stem}.{ending}"

    def best(self, view: View) -> Classifier:
        """With no draft to go by, what another engine got wrong says more than nothing."""
        others = _shelves(self._library, pair_key(self._languages)) if view is View.SOURCE else ()
        trained = (shelf.trained(view) for shelf in chain([self], others))
        return next(filter(None, trained), None) or shipped(self._languages, view)

    def trained(self, view: View) -> Classifier | None:
        """One that is damaged, out of date or holds words that it no longer may, is removed."""
        path = self.path(f"{view}.npz")
        try:
            status = path.stat()
        except OSError:
            return None
        with suppress(*DAMAGE):
            found = _trained(path, self._languages, view, status.st_ino, status.st_mtime_ns)
            if open_memories(self._library).issuperset(found.memories):
                return found
        self.discard(view)
        return None

    def discard(self, view: View) -> None:
        """Without its record, training is due again."""
        for stale in (self.path(f"{view}.npz"), self.path("json")):
            with suppress(OSError):
                stale.unlink()

    def keep(self, view: View, classifier: Classifier) -> None:
        make_folder(self._library)
        classifier.save(self.path(f"{view}.npz"))


def forget_closed(library: Library) -> None:
    """Removes what was learned from memories that are gone, or have been made confidential."""
    for shelf in _shelves(library, "*_*"):
        for view in View:
            shelf.trained(view)


def forget_memories(library: Library, languages: LanguagePair) -> None:
    """Removes what was learned from any memory. What tables alone have taught stays."""
    for shelf in _shelves(library, pair_key(languages)):
        for view in View:
            if (found := shelf.trained(view)) and found.memories:
                shelf.discard(view)


def _shelves(library: Library, pair: str) -> Iterator[Shelf]:
    for path in sorted((library.folder / FOLDER).glob(f"{pair}.*.*.npz")):
        languages, _, engine = path.name.rsplit(".", 2)[0].partition(".")
        yield Shelf(library, LanguagePair(*languages.split("_", 1)), unquote(engine))


def open_memories(library: Library) -> set[int]:
    return {id for (id,) in library.select("SELECT id FROM memories WHERE NOT confidential")}


def make_folder(library: Library) -> None:
    with suppress(OSError):  # writing will say what is wrong
        (library.folder / FOLDER).mkdir(exist_ok=True)


@cache
def _shipped(path: Path) -> Classifier:
    return Classifier.load(path)


@lru_cache(maxsize=4)
def _trained(path: Path, languages: LanguagePair, view: View, *identity: int) -> Classifier:
    return Classifier.load(path, shipped(languages, view))
