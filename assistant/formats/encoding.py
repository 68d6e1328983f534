"""Bytes to text and back, for the formats that are text files."""

import codecs
import gzip
import io
import zlib

import chardet

from assistant.model.errors import InputError

MAX_UNPACKED_BYTES = 256 * 2**20

_BIG_ENDIAN = {codecs.BOM_UTF16_BE: "utf-16-be", codecs.BOM_UTF32_BE: "utf-32-be"}


class TextFile:
    """A file's text, and how to save a changed text in its place."""

    def __init__(self, name: str, data: bytes) -> None:
        self._original = data
        self._zipped = name.lower().endswith(".gz")
        self._data = _unzip(name, data) if self._zipped else data
        found = chardet.detect(self._data, max_bytes=len(self._data) + 1, prefer_superset=True)
        unreadable = InputError(
            f"{name} cannot be read as text. Open it in the program that made it, "
            "and save it as UTF-8 text."
        )
        if not found["encoding"]:
            raise unreadable
        self._encoding = codecs.lookup(found["encoding"]).name
        try:
            self.text = self._data.decode(self._encoding)
        except UnicodeDecodeError as error:
            raise unreadable from error

    def save(self, text: str, *, for_excel: bool = False) -> bytes:
        """A Unicode file keeps its encoding. Any other cannot be trusted to hold a translation.

        That becomes UTF-8, with a byte order mark where its readers would expect a code page.
        """
        if text == self.text:
            return self._original
        encoding = self._encoding
        if self._data.isascii() and not encoding.startswith(("utf-16", "utf-32")):
            encoding = "utf-8-sig" if for_excel and not text.isascii() else "utf-8"
        elif not encoding.startswith("utf"):
            encoding = "utf-8-sig"
        for mark, big_endian in _BIG_ENDIAN.items():
            if self._data.startswith(mark):
                text, encoding = "\ufeff" + text, big_endian
        data = text.encode(encoding, errors="replace")  # only half a surrogate pair can fail
        return gzip.compress(data, mtime=0) if self._zipped else data


def _unzip(name: str, data: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"{name} is damaged, or is not a .gz file. Ask for a new copy of it."
        ) from error
    if len(unpacked) > MAX_UNPACKED_BYTES:
        raise too_large(name)
    return unpacked


def too_large(name: str) -> InputError:
    return InputError(
        f"{name} holds more than {MAX_UNPACKED_BYTES // 2**20} MB of text once unpacked, "
        "which is too much to open. Split it into smaller files."
    )
