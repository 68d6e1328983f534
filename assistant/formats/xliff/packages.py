"""Archives of bilingual files: Trados packages, and memoQ's .mqxlz."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence

from assistant.formats.blocks import Block
from assistant.formats.encoding import MAX_UNPACKED_BYTES, too_large
from assistant.formats.package import Package, Program
from assistant.formats.xliff.document import Xliff
from assistant.formats.xliff.languages import Languages, choose_languages
from assistant.formats.xliff.xml_file import XmlFile
from assistant.model.document import Notice, NoticeKind
from assistant.model.errors import InputError
from assistant.model.segment import Note, Segment

_TRADOS = Program("Trados Studio", "a Trados package")
_MEMOQ = Program("memoQ", "a compressed memoQ XLIFF file")
_RESOURCES = {
    ".sdltm": "{} holds a memory, {}. To use it, import the package into a memory.",
    ".sdltb": "{} holds a termbase, {}, which cannot be read. Ask for it as TBX or XML.",
}


def open_bilingual(name: str, data: bytes, asked: Languages) -> "Xliff | Archive":
    if name.lower().endswith((".sdlppx", ".sdlrpx")):
        return TradosPackage(name, data, asked)
    return (MemoQArchive if name.lower().endswith(".mqxlz") else Xliff)(name, data, asked)


class Archive:
    """The segments of its files follow one another."""

    def __init__(self, name: str, package: Package, parts: Sequence[str], asked: Languages) -> None:
        self._package = package
        self._files: dict[str, Xliff] = {}
        allowance = MAX_UNPACKED_BYTES
        for part in parts:
            data = package.raw(part)
            if (allowance := allowance - len(data)) < 0:
                raise too_large(name)
            self._files[part] = Xliff(f"{package.path(part)} in {name}", data, asked)
        package.verify()
        files = self._files.values()
        self.languages = choose_languages(name, asked, [f.languages for f in files]).languages
        self.other_languages: list[Languages] = []
        self.notices = [notice for file in files for notice in file.notices]
        self.blocks: list[Block] = []
        for part, file in self._files.items():
            start = len(self.blocks)
            self.blocks += file.blocks
            if len(parts) > 1 and file.blocks:
                self._add_note(
                    start, Note(f"{posixpath.basename(package.path(part))} starts here.")
                )

    def write_segments(self, segments: Mapping[int, Segment]) -> tuple[bytes, list[int]]:
        start, repaired = 0, []
        for part, file in self._files.items():
            indexes = range(start, start := start + len(file.blocks))
            own = {n: segments[index] for n, index in enumerate(indexes) if index in segments}
            data, numbers = file.write_segments(own)
            if data != self._package.raw(part):
                self._package.replace(part, data)
            repaired += numbers
        return self._package.save(), repaired

    def _add_note(self, index: int, note: Note) -> None:
        self.blocks[index] = self.blocks[index]._replace(notes=(note, *self.blocks[index].notes))


class MemoQArchive(Archive):
    def __init__(self, name: str, data: bytes, asked: Languages) -> None:
        package = Package(name, data, _MEMOQ)
        if not (parts := [part for part in package.parts if part.endswith(".mqxliff")]):
            raise package.damaged()
        super().__init__(name, package, parts, asked)


class TradosPackage(Archive):
    """It is written as a return package, which Trados tells by one attribute of its project."""

    def __init__(self, name: str, data: bytes, asked: Languages) -> None:
        package = Package(name, data, _TRADOS)
        self._project_part = next((p for p in package.parts if p.endswith(".sdlproj")), "")
        if not self._project_part:
            raise package.damaged()
        self._project = XmlFile(f"The project in {name}", package.raw(self._project_part))
        root = self._project.root
        directions = [
            (direction.get("SourceLanguageCode"), direction.get("TargetLanguageCode"))
            for direction in root.iter("LanguageDirection")
        ]
        if not directions:
            raise package.damaged(package.path(self._project_part))
        languages, chosen, _ = choice = choose_languages(name, asked, directions)
        folders = tuple(f"{directions[index][1]}/".lower() for index in chosen)
        references = {
            version.get("PhysicalPath", "").replace("\\", "/").lower()
            for version in root.iterfind(".//ProjectFile[@Role='Reference']//FileVersion")
        }
        own = [part for part in package.parts if part.startswith(folders) and part[-1] != "/"]
        parts = [part for part in own if part.endswith(".sdlxliff") and part not in references]
        if not parts:
            raise InputError(
                f"{name} has no bilingual file in its folder {directions[chosen[0]][1]}. Ask for a "
                "package whose files have been prepared for translation."
            )
        super().__init__(name, package, parts, languages)
        self.other_languages = choice.others
        self.notices += choice.notices(name)
        if self.blocks and (comment := root.get("Comment", "").strip()):
            self._add_note(0, Note(comment, root.get("PackageCreatedBy", "")))
        if others := [package.path(part) for part in own if part not in parts]:
            message = f"These files of {name} are not translated: {', '.join(others)}."
            self.notices.append(Notice(NoticeKind.LEFT_OUT, message))
        for part in package.parts:
            if wording := _RESOURCES.get(posixpath.splitext(part)[1]):
                message = wording.format(name, package.path(part))
                self.notices.append(Notice(NoticeKind.LEFT_OUT, message))

    def write_segments(self, segments: Mapping[int, Segment]) -> tuple[bytes, list[int]]:
        self._project.set_attributes(self._project.root, {"PackageType": "ReturnPackage"})
        self._package.replace(self._project_part, self._project.save())
        return super().write_segments(segments)

    def memories(self) -> Iterator[bytes]:
        """The Trados memories that it holds."""
        return (self._package.raw(part) for part in self._package.parts if part.endswith(".sdltm"))
