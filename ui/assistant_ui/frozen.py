"""The entry point of an installed program, which PyInstaller has frozen with its own Python."""

import io
import multiprocessing
import os
import sys

_ERROR_ICON = 0x10


def main() -> None:
    hide_own_libraries()
    complaints = stand_in_for_console()
    multiprocessing.freeze_support()  # a worker is this same program, and never comes back
    from assistant_ui import launcher

    try:
        launcher.main()
    except SystemExit as ending:
        if ending.code and complaints and (said := last_error(complaints.getvalue())):
            _show(said)
        raise


def hide_own_libraries() -> None:
    """LibreOffice, a browser or a file manager that Foreword starts must not load them."""
    for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):  # our Qt also knows from its qt.conf
        os.environ.pop(name, None)
    if sys.platform == "win32":
        import ctypes

        os.add_dll_directory(vars(sys)["_MEIPASS"])  # which, unlike the other, is not inherited
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = users_own
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so a worker finds them by itself


def stand_in_for_console() -> io.StringIO | None:
    """On Windows the windowed program has no streams. Returns what takes the place of stderr."""
    sys.stdout = sys.stdout or io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8")
    if sys.stderr:
        return None
    sys.stderr = complaints = io.StringIO()
    return complaints


def last_error(complaints: str) -> str:
    _, found, error = complaints.rpartition("Error: ")
    return error.strip() if found else ""


def _show(error: str) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, error, "Foreword", _ERROR_ICON)


if __name__ == "__main__":
    main()
