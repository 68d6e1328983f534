"""The library's termbases with their settings, and the candidates that were turned down."""

from collections import Counter
from collections.abc import Iterable

from assistant.language.languages import base_language
from assistant.model.term import Termbase
from assistant.store.named import NamedCollections
from assistant.store.termbases.schema import LAYOUT


class Catalogue(NamedCollections):
    layout = LAYOUT
    noun = "termbase"

    def termbases(self) -> list[Termbase]:
        """In the order they were made."""
        found = self.select("SELECT name, priority, read_only FROM termbases ORDER BY id")
        return [Termbase(name, priority, bool(read_only)) for name, priority, read_only in found]

    def save(self, termbase: Termbase) -> None:
        """Creates it, or changes the settings of the one with its name."""
        self._check_priority(termbase.priority)
        with self._writing() as database:
            database.execute(
                "UPDATE termbases SET priority = ?, read_only = ? WHERE id = ?",
                (termbase.priority, termbase.read_only, self._made(termbase.name)),
            )

    def kinds(self, name: str | None = None) -> dict[str, int]:
        """How many entries have each set of languages, whose tags are parted by spaces."""
        found = self.select(
            "SELECT languages, sum(count) FROM kinds JOIN termbases ON id = termbase"
            " WHERE count > 0 AND name = coalesce(?, name) GROUP BY languages",
            name,
        )
        return dict(found)

    def count(self, name: str | None = None) -> int:
        return sum(self.kinds(name).values())

    def languages(self, name: str | None = None) -> dict[str, int]:
        """How many entries have each, commonest first."""
        counts: Counter[str] = Counter()
        for tags, count in self.kinds(name).items():
            counts.update(dict.fromkeys(tags.split(), count))
        return dict(counts.most_common())

    def reject(self, language: str, phrases: Iterable[str]) -> None:
        self._for_each("INSERT OR IGNORE INTO rejected VALUES (?, ?)", language, phrases)

    def unreject(self, language: str, phrases: Iterable[str]) -> None:
        self._for_each("DELETE FROM rejected WHERE language = ? AND phrase = ?", language, phrases)

    def rejected(self, language: str) -> set[str]:
        """As they were given, in any variant of the language."""
        query = "SELECT phrase FROM rejected WHERE language = ?"
        return {phrase for (phrase,) in self.select(query, base_language(language))}

    def _for_each(self, statement: str, language: str, phrases: Iterable[str]) -> None:
        values = [(base_language(language), phrase) for phrase in phrases]
        with self._writing() as database:
            database.executemany(statement, values)
