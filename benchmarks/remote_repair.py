"""What the verifier makes of an engine that takes no constraints and gives no alignment.

t5-small stands behind LibreTranslate's API on loopback, so the drafts to repair are the embedded
engine's own free ones, and its constrained search is the mark to compare with.
"""

import argparse
import json
import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from assistant.language.typography import default_typography
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.remote import Clearance, RemoteEngine
from assistant.mt.engine import Request
from assistant.mt.obeying import unmet
from assistant.store.remotes import save_remote
from assistant.workflow.engines.opening import drafter_for
from corpora import Case, bleu, drafter, ter, with_terms

SETS = ("wmt21-dev.en-fr", "eurlex-glossary.en-fr", "sap.en-fr")
EN_FR = LanguagePair("en", "fr")


@contextmanager
def served(translate: Callable[[str], str]) -> Iterator[None]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.reply([{"code": "en", "targets": ["fr"]}])

        def do_POST(self) -> None:
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.reply({"translatedText": list(map(translate, asked["q"]))})

        def reply(self, body: object) -> None:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        save_remote(RemoteEngine("plain", "libretranslate", url, inside=True))
        yield
        server.shutdown()


def line(name: str, drafts: list[Draft], cases: list[Case]) -> str:
    texts, total = [draft.text for draft in drafts], sum(len(case.answers) for case in cases)
    missed = sum(len(unmet(c.answers, Draft(t), "fr")) for c, t in zip(cases, texts, strict=True))
    flagged = sum(bool(draft.omitted) for draft in drafts)
    scores = f"{bleu(texts, cases):.1f} | {ter(texts, cases):.1f}"
    return f"| {name} | {scores} | {1 - missed / total:.0%} | {flagged} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=150, help="of each set")
    most, embedded = parser.parse_args().sentences, drafter(threads=1)
    free = cache(lambda text: embedded.draft([Request(text)])[0])
    cases = [case for name in SETS for case in with_terms(name)[:most]]
    cases = [case for case in cases if unmet(case.answers, free(case.source), "fr")]
    requests = [Request(case.source, case.answers) for case in cases]
    print(f"{len(cases)} sentences whose free draft lacks a term.\n")
    print("| Drafts | BLEU | TER | Terms met | Flagged |\n" + "|---" * 5 + "|")
    print(line("Free", [free(case.source) for case in cases], cases))
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOREWORD_HOME"] = home
        with served(lambda text: free(text).text):
            remote = drafter_for("plain", EN_FR, default_typography("fr"), Clearance())
            print(line("Remote, repaired", remote.draft(requests), cases))
    print(line("Embedded, constrained", embedded.draft(requests), cases))


if __name__ == "__main__":
    main()
