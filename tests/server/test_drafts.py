"""With the real model."""

from dataclasses import replace

from assistant.language.typography import default_typography
from assistant.model.access import Right
from assistant.model.draft import Constraint, ConstraintKind, Role
from assistant.model.memory import Memory
from assistant.model.remote import RemoteEngine
from assistant.model.text import Span
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Request
from assistant.mt.engines import open_engine
from assistant.store.library import Library
from assistant.store.remotes import save_remote
from assistant.workflow.engines import registry
from assistant.workflow.serving.upkeep import build_caches
from server.stock import DRAFTS, texts
from servers import Server
from units import EN_FR, unit

TEXT = "The panels met in Geneva. They paid $1,250.50 for the report."


def test_a_desktop_gets_from_the_server_what_it_would_from_its_own_model(model, monkeypatch):
    term = Constraint(Span(4, 10), ("groupe spécial",), ConstraintKind.TERM, True, Role.PLURAL)
    typed = Request(TEXT, (term,), prefix="Les groupes spéciaux se sont ré")
    with Server(engine=model.name) as server:
        monkeypatch.setenv("FOREWORD_KEY_OFFICE", server.client("read", "Amélie").secret)
        save_remote(remote := RemoteEngine("office", "foreword", server.url, inside=True))
        assert "English to French (t5-small)" in registry.check(remote)
        ours, theirs = (
            Drafter(open_engine(name, EN_FR, 1), EN_FR, default_typography("fr"))
            for name in (model.name, "office")
        )
        for request in (Request(TEXT[:25], (term,)), Request(TEXT[26:], forbidden=("rapport",))):
            (draft,) = theirs.draft([request])
            assert [draft] == ours.draft([request])
            assert draft.links
            assert draft.placements
        for request in (typed, replace(typed, words=1, drafts=3), replace(typed, words=0)):
            assert theirs.continuations(request) == ours.continuations(request)
        assert theirs.alternatives(["trade"], 3) == ours.alternatives(["trade"], 3)


def test_finished_drafts_obey_and_are_steered_only_by_what_the_token_may_read(model):
    source = "The {} panel met in May."
    target = "Le jury {} a siégé en mai."
    with Library.open() as library:
        library.save_memory(Memory("Disputes", confidential=True))
        known = {"French": "français", "Italian": "italien", "Chinese": "chinois"}
        library.add(
            "Disputes", [unit(source.format(a), target.format(b)) for a, b in known.items()]
        )
    build_caches()
    asked = {"segments": [{"text": source.format("Canadian")}]}
    with Server(engine=model.name, steers=True) as server:
        trusted, other = server.client(memories=(Right("Disputes"),)), server.client("administer")
        (plain,) = texts(other.post(DRAFTS, json=asked))
        (steered,) = texts(trusted.post(DRAFTS, json=asked))
        assert "jury" in steered
        assert "jury" not in plain
        assert texts(other.post(DRAFTS, json=asked)) == [plain]
        assert texts(trusted.post(DRAFTS, json=asked | {"memories": []})) == [plain]

        blob = "abc" * 6000
        assert texts(other.post(DRAFTS, json={"segments": [{"text": blob}]})) == [blob]

        answer = {"span": [4, 10], "targets": ["jurys"]}
        wanted = {"text": TEXT, "constraints": [answer], "drafts": 3}
        (drafts,) = other.post(DRAFTS, json={"segments": [wanted]}).json()["drafts"]
        assert len({draft["text"] for draft in drafts}) == len(drafts) > 1
        assert all("jurys" in draft["text"] and "250,50" in draft["text"] for draft in drafts)
        start, end = drafts[0]["placements"][0]["target"]
        assert drafts[0]["text"][start:end] == "jurys"
        assert all(0 <= link["confidence"] <= 1 for link in drafts[0]["links"])


def test_constraints_that_cannot_be_met_are_refused(server):
    client = server.client()
    for constraints in (
        [{"span": [0, 99], "targets": ["a"]}],
        [{"span": [3, 1], "targets": ["a"]}],
        [{"span": [0, 3], "targets": ["a"]}, {"span": [2, 5], "targets": ["b"]}],
        [{"span": [0, 3], "targets": [" "]}],
        [{"span": [0, 3], "targets": ["a"], "genders": ["m", "f"]}],
    ):
        asked = {"segments": [{"text": TEXT, "constraints": constraints}]}
        assert client.post(DRAFTS, json=asked).status_code == 400
