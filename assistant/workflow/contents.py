"""A project's files, and their segments' sources as they are now split and numbered."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from assistant.formats.blocks import plural_form
from assistant.formats.documents import split_name
from assistant.model.document import File, Heading, Notice
from assistant.model.edit import Reshaping
from assistant.model.memory import Neighbours
from assistant.model.numbering import Numbering
from assistant.model.segment import Segment
from assistant.store.project import Project

_Index = dict[str, dict[str, set[int]]]  # keys, by repeated source and then by plural form


class Contents:
    def __init__(self, project: Project, heading: Heading) -> None:
        self.project = project
        self.heading, self.name = heading, heading.name
        self.languages = project.languages()
        self.files = project.files()
        self._sources = project.segments()  # all that there have been, by key
        if sum(len(file.numbers) for file in self.files) != len(self._sources):
            raise LookupError("its files and its segments disagree")
        project.numbering = Numbering(range(1, len(self._sources) + 1))
        self._displaced: dict[int, tuple[Segment, ...]] = {}
        self._heirs: dict[int, int] = {}
        self._index: _Index | None = None

    @property
    def stem(self) -> str:
        """What the files that are made from it are named after."""
        return self.name if self.heading.is_folder else split_name(self.name)[0]

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.heading.left_out, *(notice for f in self.files for notice in f.notices))

    def file_of(self, number: int) -> File:
        return self.files[bisect_right(self.files, number, key=lambda file: file.numbers.stop)]

    def key(self, number: int) -> int:
        """What stands for the segment wherever it is stored. Renumbering does not change it."""
        return self.project.numbering.key(number)

    def number_of(self, key: int) -> int | None:
        """None if it has been split or merged away."""
        return self.project.numbering.number_of(key)

    @property
    def next_key(self) -> int:
        return len(self._sources) + 1

    def source_of(self, key: int) -> Segment:
        """As its file has it, but with no target, and with its key for a number."""
        return self._sources[key - 1]

    def displaced(self, number: int) -> list[int]:
        """The keys of the segments that it took the place of, and that have not come back."""
        keys = (old.number for old in self._displaced.get(self.key(number), ()))
        return [key for key in keys if not self.number_of(key)]

    def heir_of(self, key: int) -> int:
        """Its number, or that of the segment which has taken its place."""
        while not (number := self.number_of(key)):
            key = self._heirs[key]
        return number

    def neighbours(self, number: int) -> Neighbours:
        """Within its own file. A plural form goes by its name, so a memory can tell it again."""
        if form := self._form(number):
            return Neighbours(form, "")
        own, around = self.file_of(number).numbers, (number - 1, number + 1)
        return Neighbours(*(self._source(n).source.plain if n in own else "" for n in around))

    def repetitions(self, number: int) -> list[int]:
        """The other segments with the same source and plural form, in any file."""
        return sorted(n for n in self._numbers(self._alike(number)) if n != number)

    def is_locked_by_file(self, number: int) -> bool:
        return self._source(number).locked

    def is_repeated(self, number: int) -> bool:
        return len(self._alike(number)) > 1

    def shares_source_with_other_form(self, number: int) -> bool:
        """As the Russian plurals for 2 and for 5 do."""
        return bool(self._form(number)) and len(self._forms(number)) > 1

    def _source(self, number: int) -> Segment:
        return self._sources[self.key(number) - 1]

    def _numbers(self, keys: Iterable[int]) -> Iterable[int]:
        return filter(None, map(self.project.numbering.number_of, keys))

    def _reshape(self, reshapings: Sequence[Reshaping]) -> None:
        if not reshapings:
            return
        keys = list(self.project.numbering.keys)
        for at, old, new in reshapings:
            place = slice(at - 1, at - 1 + len(old))
            if keys[place] != [segment.number for segment in old]:
                raise LookupError("its segments are not those that were split or merged")
            keys[place] = [segment.number for segment in new]
            self._displaced |= dict.fromkeys((segment.number for segment in new), old)
            self._heirs |= dict.fromkeys((segment.number for segment in old), new[0].number)
            self._sources += [segment for segment in new if segment.number >= self.next_key]
            self.files = [_grown(file, at, len(new) - len(old)) for file in self.files]
        self.project.numbering = Numbering(keys)
        if self._index is not None:
            changed = {s.source.plain for _, old, new in reshapings for s in (*old, *new)}
            sources = (self._sources[key - 1] for key in keys)
            found = _repeated([s for s in sources if s.source.plain in changed])
            self._index = {k: v for k, v in self._index.items() if k not in changed} | found

    def _form(self, number: int) -> str:
        return plural_form(self._source(number).context)

    def _forms(self, number: int) -> dict[str, set[int]]:
        while self._index is None:
            numbering = self.project.numbering
            index = _repeated([self._sources[key - 1] for key in numbering.keys])
            if numbering is self.project.numbering:  # another thread may be splitting one
                self._index = index
        return self._index.get(self._source(number).source.plain, {})

    def _alike(self, number: int) -> set[int]:
        """The keys of a repeated source."""
        return forms[self._form(number)] if (forms := self._forms(number)) else set()


def _repeated(sources: Sequence[Segment]) -> _Index:
    counts = Counter([segment.source.plain for segment in sources])
    index: _Index = defaultdict(lambda: defaultdict(set))
    for segment in sources:
        if counts[plain := segment.source.plain] > 1:
            index[plain][plural_form(segment.context)].add(segment.number)
    return index


def _grown(file: File, at: int, growth: int) -> File:
    start, stop = (n + growth * (n > at) for n in (file.numbers.start, file.numbers.stop))
    return file._replace(numbers=range(start, stop))
