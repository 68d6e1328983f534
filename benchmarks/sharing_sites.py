"""A real server on loopback and desktops beside it, each with a library in a folder of its own."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

from assistant.model.access import Token, TokenRole
from assistant.model.remote import DIRECT, RemoteEngine
from assistant.store.remotes import save_remote
from assistant.workflow.serving.tokens import add_token

FOREWORD = Path(sys.executable).with_name("foreword")


def move_to(folder: Path) -> None:
    os.environ["FOREWORD_HOME"] = str(folder)


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder, self._port = folder, "0"
        move_to(folder)
        os.environ["FOREWORD_KEY_ORG"] = add_token(Token("bench", TokenRole.CONTRIBUTE))[1]
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(
            [FOREWORD, "serve", "--engine", "pseudo", "--port", self._port, "--rate", "1000000"],
            env=os.environ | {"FOREWORD_HOME": str(self.folder)},
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        assert self.process.stderr
        self.url = next(line for line in self.process.stderr if "Serving on" in line).split()[2]
        self._log = threading.Thread(target=self.process.stderr.read)  # a full pipe would stop it
        self._log.start()
        self._port = self.url.rpartition(":")[2]

    def kill(self) -> None:
        """With the processes that it has started."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._log.join()

    def connect(self, desk: Path) -> None:
        move_to(desk)
        save_remote(RemoteEngine("org", "foreword", self.url, inside=True, proxy=DIRECT))
