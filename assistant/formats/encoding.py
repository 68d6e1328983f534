"""Bytes to text and back, for the formats that are text files."""

import gzip
import io
import re
import zlib

from assistant.model.errors import InputError

MAX_UNPACKED_BYTES = 256 * 2**20

# XML forbids these, and they make a text file look like a binary one.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Their words are runs of high bytes. A lone one is an accent, though "à" would pass for Hebrew.
_OTHER_SCRIPTS = (
    *("cp1251", "cp1253", "cp1255", "cp1256", "cp855", "cp862", "cp866", "cp874", "koi8-r"),
    *("koi8-u", "iso8859-5", "iso8859-6", "iso8859-7", "iso8859-8", "mac-cyrillic", "tis-620"),
)


class TextFile:
    """A file's text, and how to save a changed text in its place."""

    def __init__(self, name: str, data: bytes) -> None:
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
            exclude_encodings=None if re.search(rb"[\x80-\xff]{2}", self._data) else _OTHER_SCRIPTS,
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
