"""What a project was made from, and no edit changes: its files, and their segments' sources."""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from assistant.formats.blocks import plural_form
from assistant.formats.documents import split_name
from assistant.model.document import File, Heading, Notice
from assistant.model.memory import Neighbours
from assistant.store.project import Project


class Contents:
    def __init__(self, project: Project, heading: Heading) -> None:
        self.heading, self.name = heading, heading.name
        self.languages = project.languages()
        self.files = project.files()
        self._sources = project.segments()
        if sum(len(file.numbers) for file in self.files) != len(self._sources):
            raise LookupError("its files and its segments disagree")

    @property
    def stem(self) -> str:
        """What the files that are made from it are named after."""
        return self.name if self.heading.is_folder else split_name(self.name)[0]

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.heading.left_out, *(notice for f in self.files for notice in f.notices))

    def file_of(self, number: int) -> File:
        return self.files[bisect_right(self.files, number, key=lambda file: file.numbers.stop)]

    def neighbours(self, number: int) -> Neighbours:
        """Within its own file. A plural form goes by its name, so a memory can tell it again."""
        if form := self._form(number):
            return Neighbours(form, "")
        own, around = self.file_of(number).numbers, (number - 1, number + 1)
        return Neighbours(*(self._sources[n - 1].source.plain if n in own else "" for n in around))

    def repetitions(self, number: int) -> list[int]:
        """The other segments with the same source and plural form, in any file."""
        return [n for n in self._alike(number) if n != number]

    def shares_source_with_other_form(self, number: int) -> bool:
        """As the Russian plurals for 2 and for 5 do."""
        forms = self._by_source[self._sources[number - 1].source.plain]
        return bool(self._form(number)) and len(forms) > 1

    def _form(self, number: int) -> str:
        return plural_form(self._sources[number - 1].context)

    def _alike(self, number: int) -> dict[int, None]:
        return self._by_source[self._sources[number - 1].source.plain][self._form(number)]

    @cached_property
    def _by_source(self) -> dict[str, dict[str, dict[int, None]]]:
        """And then by plural form."""
        numbers: defaultdict[str, dict[str, dict[int, None]]] = defaultdict(dict)
        for segment in self._sources:
            forms = numbers[segment.source.plain]
            forms.setdefault(plural_form(segment.context), {})[segment.number] = None
        return numbers
