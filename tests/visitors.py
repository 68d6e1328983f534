"""A session of the web page, without a browser."""

from urllib.parse import quote

from servers import Client


class Visitor(Client):
    def __init__(self, url, secret):
        super().__init__(url)
        self.headers["X-Foreword-Page"] = "1"
        self.signing = self.post("/web/sign-in", json={"token": secret})

    def upload(self, content, name=None, **languages):
        return self.post(
            "/web/uploads",
            params={"source": "en", "target": "fr"} | languages,
            data=content if name else content.encode(),
            headers={"X-File-Name": quote(name)} if name else {},
        )

    def settled(self, answer):
        assert answer.ok, answer.text
        while (shown := answer.json())["stage"] not in ("questions", "done", "failed"):
            answer = self.get(f"/web/uploads/{shown['id']}")
        return shown

    def translate(self, *sent, **languages):
        shown = self.settled(self.upload(*sent, **languages))
        if shown["stage"] == "questions":
            shown = self.settled(self.put(f"/web/uploads/{shown['id']}/answers", json={}))
        return shown
