"""What PyInstaller would bring and Foreword never loads."""

import pickle
import re
import sys
from pathlib import Path, PurePath

MODULES = [
    # These two would also bring libraries that are under the GPL.
    *("readline", "dbm.gnu"),
    *("curses", "dbm", "doctest", "lib2to3", "pydoc_data", "tkinter"),
    *("PyInstaller", "pkg_resources", "setuptools", "distutils"),
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "OpenGL", "Qml", "Quick", "Test")),
    *("onnx.backend", "onnx.reference", "onnxruntime.tools", "onnxruntime.transformers"),
    *("lxml.html", "lxml.isoschematron", "lxml.objectify", "rapidfuzz.__pyinstaller"),
    *("scipy.cluster", "sklearn.cluster", "sklearn.manifold"),
    *(f"narwhals._{name}" for name in ("arrow", "dask", "duckdb", "ibis", "spark_like")),
    # Models are downloaded by plain HTTPS without the first, and nothing shows source code.
    *("hf_xet", "fsspec", "pygments"),
]
# A third of Babel's data. They are left out, not emptied, so that a use of one fails aloud.
_LOCALE_PARTS = re.compile(r"meta_zones|currency_names\w*|compact_\w+|date_fields|interval_\w+")

_QT_PLUGINS = (
    "platforms/(lib)?q(cocoa|offscreen|wayland|windows|xcb)",
    "(iconengines|imageformats)/(lib)?qsvg",
    "platforminputcontexts/",  # dead keys, and input methods for Chinese or Japanese
    "platformthemes/libqxdgdesktopportal",
    "styles/",
    "wayland-decoration-client/",
    "wayland-shell-integration/libxdg-shell",
)
_UNUSED = re.compile(
    "|".join(
        (
            rf"PySide6/(Qt/)?plugins/(?!{'|'.join(_QT_PLUGINS)})",
            r"Qt6(EglFS|EglFs|Network|Pdf|Qml|Quick|VirtualKeyboard)",
            r"opengl32sw\.dll",
            # The library for C programs: Python's extension holds the same code.
            r"(^|/)(lib)?onnxruntime\.(dll|so|[\d.]*dylib)",
            r"^sklearn/datasets/(data|descr|images|tests)/",
            r"\.(c|cc|cpp|h|lib|pxd|pxi|pyi|pyx|tp)$",
            r"\.dist-info/(RECORD|direct_url\.json|uv_\w+\.json)$",
            # Part of Windows since Windows 10.
            r"(^|/)(api-ms-win-[\w-]+|ucrtbase|icu\w*)\.dll$",
        )
    )
)
_QT_TRANSLATION = re.compile(r"PySide6/(?:Qt/)?translations/(\w+)\.qm")
# Of Linux's libraries, only those come along that a desktop may lack, or have in another version.
# The rest, graphics and OpenSSL above all, must be the ones that the system keeps up to date.
_BROUGHT = re.compile(
    r"lib(bz2|ffi|python|sqlite3|xcb-(cursor|icccm|image|keysyms|render-util|util))"
)


def is_needed(name: str, source: str, languages: set[str]) -> bool:
    """`name` is a file's place in the program; `languages` are those of the interface."""
    name = PurePath(name).as_posix()
    if translation := _QT_TRANSLATION.fullmatch(name):
        return translation[1].removeprefix("qtbase_") in languages
    if sys.platform == "linux" and is_of_system(source):
        return bool(_BROUGHT.match(name))
    return not _UNUSED.search(name)


def slimmed(name: str, source: str, scratch: Path) -> str:
    """The file to take in the place of `source`."""
    if not PurePath(name).match("babel/locale-data/*.dat"):
        return source
    parts = pickle.loads(Path(source).read_bytes())  # Babel's own format, from its own wheel
    kept = {key: part for key, part in parts.items() if not _LOCALE_PARTS.fullmatch(key)}
    (slim := scratch / Path(source).name).write_bytes(pickle.dumps(kept))
    return str(slim)


def is_of_system(source: str) -> bool:
    return bool(re.match(r"(/usr)?/lib(64|/[\w-]+-linux-gnu)?/lib[^/]+$", source))
