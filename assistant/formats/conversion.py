"""Files that become Word documents when they are opened: PDF, and Word's old formats.

A project keeps the result, so it opens without the converter, and whatever version is installed.
"""

import hashlib
import io
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

from assistant.formats.package import COMPOUND_FILE
from assistant.model.document import Notice, NoticeKind
from assistant.model.errors import InputError

MOST_SECONDS = 300

_STAMP = b"Converted by Foreword from "
_FOLDERS = (
    "/Applications/LibreOffice.app/Contents/MacOS",
    *(
        f"{os.environ.get(name, 'C:')}/LibreOffice/program"
        for name in ("PROGRAMFILES", "PROGRAMFILES(X86)")
    ),
)
# A document may link to other files, here or on a server. Converting it must not read them.
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop></item>
<item oor:path="/org.openoffice.Office.Writer/Content/Update">
<prop oor:name="Link"><value>2</value></prop></item>
</oor:items>"""


def to_word(name: str, data: bytes) -> tuple[bytes, list[Notice]]:
    if data.startswith(b"PK\x03\x04"):  # converted already, or a .docx under an old name
        return data, []
    if not data:
        raise InputError(f"{name} is empty. Ask for a new copy of it.")
    if name.lower().endswith(".pdf"):
        from assistant.formats.pdf.as_word import as_word

        word, notices = as_word(name, data)
    else:
        message = f"LibreOffice converted {name}, which is delivered as a .docx. Check its layout."
        word, notices = _by_libreoffice(name, data), [Notice(NoticeKind.LEFT_OUT, message)]
    stamped = io.BytesIO(word)
    with zipfile.ZipFile(stamped, "a") as archive:
        archive.comment = _STAMP + fingerprint(data)
    return stamped.getvalue(), notices


def fingerprint(data: bytes) -> bytes:
    """Of the file that the user opened, for no two conversions of it need be alike."""
    _, stamp, original = data[-len(_STAMP) - 64 :].partition(_STAMP)
    return original if stamp else hashlib.sha256(data).hexdigest().encode()


def libreoffice() -> str | None:
    path = os.pathsep.join((os.environ.get("PATH", ""), *_FOLDERS))
    return shutil.which("soffice", path=path) or shutil.which("libreoffice", path=path)


def _by_libreoffice(name: str, data: bytes) -> bytes:
    advice = "Open it in Word and save it as a Word Document (.docx)"
    # Word saves either under both endings. Unless told, LibreOffice reads anything as plain text.
    is_rich_text = data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf")
    if not (is_rich_text or data.startswith(COMPOUND_FILE)):
        raise InputError(f"{name} is damaged, or is not what its name says. {advice}.")
    if not (program := libreoffice()):
        raise InputError(
            f"{name} is in an old format, which needs LibreOffice, and that is not installed. "
            f"{advice}, or install LibreOffice."
        )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        # With the user's own profile, the work would go to a LibreOffice that is already open.
        (folder / "profile/user").mkdir(parents=True)
        (folder / "profile/user/registrymodifications.xcu").write_text(_SETTINGS)
        original = folder / ("document.rtf" if is_rich_text else "document.doc")
        original.write_bytes(data)
        command = [
            program,
            f"-env:UserInstallation={(folder / 'profile').as_uri()}",
            "--headless",
            f"--infilter={'Rich Text Format' if is_rich_text else 'MS Word 97'}",
            *("--convert-to", "docx:MS Word 2007 XML", "--outdir", temporary, str(original)),
        ]
        try:
            _run(command)
            return original.with_suffix(".docx").read_bytes()
        except subprocess.TimeoutExpired as error:
            cause = f"it took over {MOST_SECONDS // 60} minutes"
            raise InputError(f"LibreOffice could not convert {name}: {cause}. {advice}.") from error
        except OSError as error:
            cause = "it may be damaged, or protected by a password"
            raise InputError(f"LibreOffice could not convert {name}: {cause}. {advice}.") from error


def _run(command: list[str]) -> None:
    """The command is only a launcher, so what it started must be stopped with it."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        try:
            process.wait(MOST_SECONDS)
        finally:
            if process.poll() is None:
                if sys.platform == "win32":
                    killing = ["taskkill", "/T", "/F", "/PID", str(process.pid)]
                    subprocess.run(killing, stdout=quiet, creationflags=subprocess.CREATE_NO_WINDOW)
                else:
                    with suppress(ProcessLookupError):
                        os.killpg(process.pid, signal.SIGKILL)
