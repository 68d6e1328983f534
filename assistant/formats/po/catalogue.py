"""A .po or .pot file as a bilingual document: a segment for each message, and each plural form."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from assistant.formats.blocks import Block
from assistant.formats.encoding import TextFile
from assistant.formats.po.entries import Entry, read_entries
from assistant.formats.po.header import Header, stated_charset
from assistant.formats.po.placeholders import Message
from assistant.formats.po.plurals import parse_plurals, plurals_of
from assistant.language.languages import language_name, same_language
from assistant.model.document import Document
from assistant.model.errors import InputError
from assistant.model.segment import Note, Segment, Status

_EXAMPLES = 4  # numbers shown for a plural form


class _Form(NamedTuple):
    entry: Entry
    number: int  # from 0
    message: Message
    numbers: tuple[int, ...] = ()  # that take it


class Catalogue:
    notices = ()

    def __init__(self, document: Document) -> None:
        name, charset = document.name, stated_charset(document.data)
        asked = document.source_language, document.target_language
        self._file = TextFile(name, document.data, asked, charset)
        self._entries = list(read_entries(name, self._file.text, charset))
        self._first = next((entry for entry in self._entries if entry.is_header), None)
        self._header = header = Header(self._first.target() if self._first else "")
        messages = [entry for entry in self._entries if entry.fields.get("msgid")]
        translated = [entry for entry in messages if entry.target() or entry.target(1)]

        # With no translation yet it is a template, whatever language it names.
        stated = header.language("X-Source-Language"), header.language("Language")
        for given, own in zip(asked, (stated[0], stated[1] if translated else None), strict=True):
            if given and own and not same_language(given, own):
                raise InputError(
                    f"{name} states {language_name(own)} where {language_name(given)} was asked "
                    "for. Leave that language out, or start from the template (.pot)."
                )
        is_for_source = not translated and same_language(
            stated[1] or "und", asked[0] or stated[0] or "en"
        )
        target = asked[1] or (None if is_for_source else stated[1])
        self.languages = asked[0] or stated[0], target
        self._is_named = bool(target and stated[1] and same_language(target, stated[1]))
        is_in_use = self._is_named or any(entry.is_plural for entry in translated)
        own_plurals = parse_plurals(header.get("Plural-Forms")) if is_in_use else None
        self._plurals = own_plurals or plurals_of(target)
        self._forms = [form for entry in messages for form in self._forms_of(entry)]
        self.blocks = [self._block(form) for form in self._forms]

    def write_segments(self, segments: Mapping[int, Segment]) -> tuple[bytes, list[int]]:
        targets: dict[Entry, list[str]] = defaultdict(list)
        changed, doubted, repaired = set(), set(), []
        for index, (form, block) in enumerate(zip(self._forms, self.blocks, strict=True)):
            raw, segment = form.entry.target(form.number), segments.get(index)
            target, status = (
                (segment.target, segment.status) if segment else (block.target, block.status)
            )
            if segment and target != block.target:
                raw, is_mended = "", False
                if target and not target.is_empty:
                    raw, is_mended = form.message.write(target, may_omit=len(form.numbers) == 1)
                repaired += [segment.number] * is_mended
            is_sure = (
                bool(raw)
                and status is Status.CONFIRMED
                and not (segment and repaired[-1:] == [segment.number])
            )
            if raw != form.entry.target(form.number) or (target and status is not block.status):
                changed.add(form.entry)
            if not is_sure:
                doubted.add(form.entry)
            targets[form.entry].append(raw)
        if not changed:
            return self._file.save_as_utf_8(self._file.text), repaired

        found = re.search(r"\r\n|\r|\n", self._file.text)
        line_end = found[0] if found else "\n"
        written = {
            entry: entry.rewritten(
                targets[entry], entry in doubted and any(targets[entry]), line_end
            )
            for entry in changed
        }
        first = self._first or Entry(0, source_lines=['msgid ""'])
        written[first] = first.rewritten([self._new_header()], False, line_end)
        parts = [] if self._first else [written[first], line_end]
        parts += [written.get(entry) or entry.text for entry in self._entries]
        return "".join(parts).encode(), repaired  # gettext refuses a byte order mark

    def _forms_of(self, entry: Entry) -> Iterator[_Form]:
        """A message of placeholders alone has nothing to translate."""
        one = Message(entry.fields["msgid"], entry.flags)
        many = Message(entry.fields["msgid_plural"], entry.flags) if entry.is_plural else one
        one, many = (many if one.text.is_empty else one), (one if many.text.is_empty else many)
        if one.text.is_empty:
            return
        if not entry.is_plural:
            yield _Form(entry, 0, one)
            return
        for index, numbers in enumerate(self._plurals.forms):
            # "One file" will not do for the Russian form of 1, which is also that of 21.
            suits = max(numbers, default=0) == 1 or (
                one.placeholders == many.placeholders and 2 not in numbers
            )
            yield _Form(entry, index, one if 1 in numbers and suits else many, numbers)

    def _block(self, form: _Form) -> Block:
        entry, raw = form.entry, form.entry.target(form.number)
        examples = ", ".join(map(str, form.numbers[:_EXAMPLES])) + "…" * (
            len(form.numbers) > _EXAMPLES
        )
        count = len(self._plurals.forms)
        plural = f"Plural form {form.number + 1} of {count}" + f", for {examples}" * bool(examples)
        said = {
            "Plural": plural * entry.is_plural,
            "Context": entry.fields.get("msgctxt", ""),
            "Developer": " ".join(entry.remarks("#.")),
            "Translator": " ".join(entry.remarks("# ")),
            "Earlier source": " ".join(entry.remarks("#|")),
        }
        return Block(
            form.message.text,
            context=f"plural {form.number + 1}/{count}" if entry.is_plural else said["Context"],
            target=form.message.read(raw) if raw.strip() else None,
            splits=False,
            status=Status.DRAFT if "fuzzy" in entry.flags else Status.CONFIRMED,
            notes=tuple(Note(text, author) for author, text in said.items() if text),
        )

    def _new_header(self) -> str:
        header, target = self._header, self.languages[1]
        if target and not self._is_named:
            header.set("Language", target.replace("-", "_"))
        header.set("MIME-Version", "1.0")
        header.set("Content-Type", "text/plain; charset=UTF-8")
        header.set("Content-Transfer-Encoding", "8bit")
        header.set("Plural-Forms", self._plurals.rule)
        return str(header)
