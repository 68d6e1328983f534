"""Stand-ins for remote engines, on loopback, written from each service's reference.

They translate word by word, and record all that they are sent.
"""

import json
import re
import threading
import xmlrpc.client
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from assistant.model.remote import RemoteEngine
from assistant.store.remotes import save_remote

WORDS = {
    "the": "le", "a": "un", "duty": "devoir", "rose": "augmente", "fell": "baisse", "is": "est",
    "tax": "impôt", "panel": "panneau", "met": "siège", "in": "en", "may": "mai", "of": "de",
    "report": "rapport", "import": "importation", "spring": "printemps", "and": "et",
    "price": "prix", "it": "il", "again": "encore", "wheat": "blé", "today": "aujourd'hui",
}  # fmt: skip


def french(text):
    def word(found):
        target = WORDS.get(found[0].lower(), found[0])
        return target[0].upper() + target[1:] if found[0][0].isupper() else target

    return re.sub(r"[A-Za-z]+", word, text)


class Asked(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Service:
    """`script` holds answers to give first, each a status, a body and perhaps headers."""

    kind = ""
    path = ""

    def __init__(self, key=None, translate=french, tls=None):
        self.key, self.translate, self._tls = key, translate, tls
        self.asked, self.script, self.port, self._server = [], deque(), 0, None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}{self.path}"

    @property
    def heard(self):
        """Every body, with JSON's escapes undone."""
        bodies = (
            json.dumps(asked.json, ensure_ascii=False)
            if asked.body[:1] == b"{"
            else asked.body.decode()
            for asked in self.asked
        )
        return "\n".join(bodies)

    def added(self, name="far", **settings):
        save_remote(engine := RemoteEngine(name, self.kind, self.url, **settings))
        return engine

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._server.service, self.port = self, self._server.server_port
        if self._tls:
            self._server.socket = self._tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        if server := self._server:
            self._server = None
            server.shutdown()
            server.server_close()

    def answer(self, asked):
        return 200, {}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, size = self.server.service, int(self.headers.get("Content-Length", 0))
        asked = Asked(self.command, self.path, dict(self.headers), self.rfile.read(size))
        service.asked.append(asked)
        scripted = service.script.popleft() if service.script else None
        status, body, *headers = scripted or service.answer(asked)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in dict(*headers, **{"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST

    def log_message(self, *_):
        pass


class DeepL(Service):
    kind, quota, billed = "deepl", 500_000, 0

    def answer(self, asked):
        if self.key and asked.headers.get("Authorization") != f"DeepL-Auth-Key {self.key}":
            return 403, {"message": "Authorization failed."}
        if asked.path == "/v2/usage":
            return 200, {"character_count": self.billed, "character_limit": self.quota}
        if asked.path != "/v2/translate":
            return 404, {"message": "Not found"}
        texts = asked.json["text"]
        if len(asked.body) > 128 * 1024:
            return 413, {"message": "Request Entity Too Large"}
        if len(texts) > 50 or "-" in asked.json["source_lang"]:
            return 400, {"message": "Bad request."}
        if self.billed + sum(map(len, texts)) > self.quota:
            return 456, {"message": "Quota exceeded"}
        self.billed += sum(map(len, texts))
        return 200, {"translations": [{"text": self.translate(text)} for text in texts]}


class LibreTranslate(Service):
    kind, batch_limit, alternatives_limit = "libretranslate", 100, 100
    languages = ("en", "fr", "zh-Hans", "zh-Hant", "pt", "pt-BR")

    def answer(self, asked):
        if asked.path == "/languages":
            return 200, [{"code": c, "name": c, "targets": self.languages} for c in self.languages]
        texts, others = asked.json["q"], asked.json.get("alternatives", 0)
        if self.key and asked.json.get("api_key") != self.key:
            return 403, {"error": "Invalid API key"}
        if isinstance(texts, str):
            return 200, {"translatedText": self.translate(texts)}
        if len(texts) > self.batch_limit or others > self.alternatives_limit:
            return 400, {"error": "Invalid request: request exceeds text limit"}
        found = list(map(self.translate, texts))
        more = [[text.replace("devoir", "droit")][:others] for text in found]
        return 200, {"translatedText": found} | ({"alternatives": more} if others else {})


class Chat(Service):
    """`reply` makes the message's content from the user's JSON."""

    kind, path, refuses = "openai", "/v1", ()

    def answer(self, asked):
        if self.key and (given := asked.headers.get("Authorization")) != f"Bearer {self.key}":
            return 401, {"error": {"message": f"Incorrect API key provided: {given}"}}
        if asked.path == "/v1/models":
            return 200, {"object": "list", "data": [{"id": "small"}]}
        if "messages" not in asked.json:
            return 400, {"error": {"message": "'messages' is required"}}
        for name in filter(asked.json.__contains__, self.refuses):
            message = f"Unsupported parameter: '{name}' is not supported with this model."
            return 400, {"error": {"message": message, "code": "unsupported_parameter"}}
        return 200, completion(self.reply(json.loads(asked.json["messages"][-1]["content"])))

    def reply(self, data):
        text = self.translate(data["text"])
        for term in data.get("terms", ()):
            text = text.replace(self.translate(term["source"]), term["target"])
        return json.dumps({"translations": [text]})

    @property
    def prompts(self):
        return [json.loads(a.json["messages"][-1]["content"]) for a in self.asked if a.body]


def completion(content, ending="stop", **more):
    message = {"role": "assistant", "content": content, **more}
    return {"choices": [{"index": 0, "message": message, "finish_reason": ending}]}


class Moses(Service):
    """Each token is a phrase. A forced phrase has no word alignment, as in Moses."""

    kind, path, takes_markup = "moses", "/RPC2", True

    def answer(self, asked):
        (given,), method = xmlrpc.client.loads(asked.body)
        assert (asked.path, method) == ("/RPC2", "translate")
        written, phrases, words, at = [], [], [], 0
        for forms, inside, token in re.findall(
            r'<term translation="([^"]*)">([^<>]*)</term>|(\S+)', given["text"]
        ):
            if re.search(r"[<>|\[\]]", token + inside):
                fault = xmlrpc.client.Fault(-500, "Unable to parse XML in line")
                return 200, xmlrpc.client.dumps(fault, methodresponse=True).encode()
            size = len(inside.split()) or 1
            phrases.append({"src-start": at, "src-end": at + size - 1, "tgt-start": len(written)})
            words += [{"source-word": at, "target-word": len(written)}] if token else []
            plain = " ".join(
                w if "&" in w else self.translate(w) for w in (token or inside).split()
            )
            plain = plain.replace("'", "&apos;")
            written += (forms.split("||")[0] if forms and self.takes_markup else plain).split()
            at += size
        found = {"text": " ".join(written) + " ", "align": phrases, "word-align": words}
        if given.get("nbest"):
            other = found["text"].replace("devoir", "droit")
            found["nbest"] = [{"hyp": hyp, "totalScore": 0.0} for hyp in (found["text"], other)]
        return 200, xmlrpc.client.dumps((found,), methodresponse=True).encode()

    @property
    def lines(self):
        return [xmlrpc.client.loads(asked.body)[0][0]["text"] for asked in self.asked]


ALL = (DeepL, LibreTranslate, Chat, Moses)
