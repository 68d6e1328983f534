"""Takes out of the library what it learned from a project that now keeps to itself."""

from collections.abc import Collection
from pathlib import Path

from assistant.language.languages import base_language
from assistant.model.document import LanguagePair
from assistant.store import taught
from assistant.store.learned import LessonFile
from assistant.store.library import Library


def withdraw(
    languages: LanguagePair,
    project: Path | None,
    names: Collection[str],
    *,
    had_units: bool = False,
) -> None:
    """The project learns its lessons again, for itself. Any thread may call it."""
    with Library.open() as library:
        if _take_lessons(library, languages, project, names) or had_units:
            for name in names:  # before the caches, which would learn from them again
                library.forget(name)
            _forget_caches(library, languages)
            library.scrub()


def _take_lessons(
    library: Library, languages: LanguagePair, project: Path | None, names: Collection[str]
) -> bool:
    if not (library.folder / LessonFile.layout.file_name).exists():
        return False
    with LessonFile.open(library.folder) as shared:
        held = [name for name, *_ in taught.finals(shared, names)]
        verdicts = taught.withdraw(shared, held) if held else {}
        if held:
            shared.scrub()
    if verdicts:
        with LessonFile.beside(project) as own:
            for rule, target in verdicts.items():
                own.judge(" ".join(map(base_language, languages)), rule, target)
    return bool(held)


def _forget_caches(library: Library, languages: LanguagePair) -> None:
    """The word aligner and the difficulty model cannot unlearn. They start again."""
    from assistant.difficulty import shelf, testimony  # these are slow to load
    from assistant.memory import lexicons

    lexicons.forget(library, languages)
    for pair in (languages, LanguagePair(*reversed(languages))):
        shelf.forget_memories(library, pair)
        testimony.forget(library, pair)
