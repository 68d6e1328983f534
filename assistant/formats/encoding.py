"""Bytes to text and back, for the formats that are text files."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Collection

from assistant.language.languages import base_language
from assistant.model.errors import InputError

MAX_UNPACKED_BYTES = 256 * 2**20

# XML forbids these, and they make a text file look like a binary one.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ASCII = bytes(range(128))
_TELLING = 7  # fewer different accents than this do not tell one code page from another
_MAC_OR_DOS_LETTER = re.compile(rb"[\x81-\x83\x86-\x8b\x8d-\x90\x98\x9a\x9d-\x9f]")
_OTHER_SCRIPTS = {
    *("ar", "be", "bg", "el", "fa", "he", "ja", "kk", "ko", "mk", "ru", "sr", "tg", "th", "uk"),
    *("ur", "zh"),
}
# Languages that chardet does not list, and one that has the same code pages.
_WRITTEN_LIKE = {
    **dict.fromkeys(("af", "ca", "eu", "fil", "fo", "gl", "lb", "nb", "nn", "sq", "sw"), "en"),
    **{"az": "tr", "bs": "hr", "ky": "ru", "mn": "ru", "yi": "he", "yue": "zh"},
}


class TextFile:
    """A file's text, and how to save a changed text in its place.

    The same bytes and languages always give the same text. None is a language not yet known.
    """

    def __init__(
        self, name: str, data: bytes, languages: Collection[str | None] = (), stated: str = ""
    ) -> None:
        """`stated` is the encoding that the file names for itself, if it does."""
        import chardet  # slow to load, and Word files do without it

        self._original = data
        self._zipped = name.lower().endswith(".gz")
        self._data = _unzip(name, data) if self._zipped else data
        if len(self._data) > MAX_UNPACKED_BYTES:
            raise too_large(name)
        found = chardet.detect(
            self._data,
            max_bytes=len(self._data) + 1,
            prefer_superset=True,
            include_encodings=_candidates(self._data, languages, stated),
        )
        self._encoding = found["encoding"] or ""
        try:
            self.text = self._data.decode(self._encoding)
        except (LookupError, UnicodeDecodeError) as error:
            raise InputError(
                f"{name} cannot be read as text. Open it in the program that made it, "
                "and save it as UTF-8 text."
            ) from error

    def save(self, text: str, *, for_excel: bool = False) -> bytes:
        """In Unicode, since a code page cannot be trusted to hold a translation.

        A byte order mark tells the readers that would expect a code page.
        """
        if text == self.text:
            return self._original
        misleads_excel = for_excel and self.text.isascii() and not text.isascii()
        if self._encoding.lower().startswith("utf-16"):
            data = text.encode("utf-16")
        elif self._data == self.text.encode() and not misleads_excel:
            data = text.encode()
        else:
            data = text.encode("utf-8-sig")
        return gzip.compress(data, mtime=0) if self._zipped else data

    def save_as_utf_8(self, text: str) -> bytes:
        """For a file that says so itself, or whose readers expect nothing else."""
        if text == self.text:
            return self._original
        return text.encode("utf-8-sig" if self._data.startswith(codecs.BOM_UTF8) else "utf-8")


def is_utf_8(name: str, data: bytes) -> bool:
    """If so, its text does not depend on the languages that it is opened with."""
    data = _unzip(name, data) if name.lower().endswith(".gz") else data
    return data.decode(errors="replace").encode() == data


def _candidates(data: bytes, languages: Collection[str | None], stated: str) -> list[str]:
    """Unicode, and the code pages that the file may be in."""
    from chardet.enums import EncodingEra
    from chardet.registry import REGISTRY, lookup_encoding

    unicode: list[str] = [n for n in REGISTRY if n.startswith(("ascii", "utf-8", "utf-1", "utf-3"))]
    if (named := lookup_encoding(stated)) and named not in unicode:
        return [*unicode, "cp1252" if named == "iso8859-1" else named]

    is_telling = len(set(data.translate(None, _ASCII))) >= _TELLING
    listed = {language for page in REGISTRY.values() for language in page.languages}
    wanted = {_WRITTEN_LIKE.get(base, base) for base in map(base_language, filter(None, languages))}
    if not (languages and all(languages) and wanted <= listed):
        wanted = listed - _OTHER_SCRIPTS if is_telling else (wanted & listed or {"en"})
        # Their words are runs of high bytes. A lone one is an accent, though "à" passes for Hebrew.
        wanted |= _OTHER_SCRIPTS if re.search(rb"[\x80-\xff]{2}", data) else set()
    is_any_era = is_telling or _MAC_OR_DOS_LETTER.search(data)
    usual = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO
    eras = ~EncodingEra.MAINFRAME if is_any_era else usual
    pages = (page for page in REGISTRY.values() if page.era & eras)
    return unicode + [page.name for page in pages if not wanted.isdisjoint(page.languages)]


def writable(text: str) -> str:
    """Text pasted from Office has its line and page breaks as control characters."""
    return _UNWRITABLE.sub("", re.sub(r"\r\n?|[\v\f]", "\n", text))


def _unzip(name: str, data: bytes) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"{name} is damaged, or is not a .gz file. Ask for a new copy of it."
        ) from error


def too_large(name: str) -> InputError:
    return InputError(
        f"{name} holds more than {MAX_UNPACKED_BYTES // 2**20} MB of text, "
        "which is too much to open. Split it into smaller files."
    )
