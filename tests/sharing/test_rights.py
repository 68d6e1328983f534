from dataclasses import replace

import pytest

from assistant.model.access import Right, TokenRole
from assistant.model.errors import InputError
from assistant.model.memory import Memory
from assistant.model.sharing import Hindrance, Sort
from assistant.model.text import Text
from assistant.store.remotes import find_remote, save_remote
from assistant.workflow import recall
from assistant.workflow.sharing import standing, subscribing
from assistant.workflow.term_adding import writable_termbases
from offices import TEAM
from servers import Client
from units import unit

GOOD = {"variants": [{"language": "en", "text": "a"}, {"language": "fr", "text": "good"}]}


def team_offer(client):
    offers = client.get("/v1/sharing/offers").json()
    return next(offer for offer in offers if (offer["name"], offer["sort"]) == (TEAM, "memory"))


def contribute(client, offer, *changes):
    numbered = [{"ticket": f"{n:016}", **change} for n, change in enumerate(changes)]
    asked = {"sort": "memory", "uid": offer["uid"], "seen": offer["moment"], "attempt": "a" * 16}
    return client.post("/v1/sharing/contributions", json=asked | {"contributions": numbered})


@pytest.mark.parametrize("grant", [{"role": TokenRole.READ}, {"memories": (Right(TEAM, False),)}])
def test_without_the_right_work_is_kept_and_no_more_is_swallowed(office, ann, grant):
    ann.subscribe()
    ann.add("early")
    office.grant("ann", **grant)
    office.add("news")
    ann.sync()
    assert (ann.holds(), office.holds()) == (["early", "news"], ["news"])
    assert (ann.state().refused, ann.state().hindrance) == (1, Hindrance.READ_ONLY)
    assert standing.all_unsent()[0].text.endswith("early")
    with ann.memory() as library, pytest.raises(InputError, match="read-only on the server"):
        library.keep(TEAM, "key", unit("late"))
    client = Client(office.url, ann.secret)
    assert contribute(client, team_offer(client), {"body": GOOD}).status_code == 403
    office.grant("ann", role=TokenRole.CONTRIBUTE, memories=(Right(TEAM),))
    ann.sync()
    ann.add("late")
    ann.sync()
    assert office.holds() == ["early", "late", "news"]


def test_work_outlasts_a_revoked_token(office, ann):
    ann.subscribe()
    ann.add("a")
    office.revoke("ann")
    synced = ann.sync(fails=True)
    assert ("no token that it accepts" in str(synced.problems[0]), synced.is_away) == (True, False)
    ann.new_token()
    ann.sync()
    assert office.holds() == ["a"]


def test_a_memory_beyond_the_token_is_neither_offered_nor_fed(office, ann):
    ann.subscribe()
    uid = team_offer(client := Client(office.url, ann.secret))["uid"]
    office.grant("ann", memories=(Right("Old"),))
    office.add("secret")
    ann.sync()
    assert (ann.holds(), ann.state().hindrance) == ([], Hindrance.WITHDRAWN)
    assert client.get(f"/v1/sharing/changes?sort=memory&uid={uid}").status_code == 404


def test_a_confidential_memory_of_the_server_is_never_copied(office, ann):
    uid = team_offer(client := Client(office.url, ann.secret))["uid"]
    with office.memory() as library:
        library.save_memory(Memory(TEAM, confidential=True))
    office.grant("ann", memories=(Right(TEAM),))
    assert [offer.sort for offer in subscribing.offers(None)] == [Sort.TERMBASE]
    assert client.get(f"/v1/sharing/changes?sort=memory&uid={uid}").status_code == 404


def test_a_replica_marked_confidential_only_receives(office, ann, requests_made):
    ann.subscribe()
    ann.add("secret")
    with ann.memory() as library:
        library.save_memory(Memory(TEAM, confidential=True))
    office.add("news")
    ann.sync()
    assert (ann.holds(), ann.state().refused) == (["news", "secret"], 1)
    assert "secret" not in str(requests_made)
    subscribing.unsubscribe(Sort.MEMORY, TEAM)
    with pytest.raises(InputError, match="confidential"):
        ann.subscribe(merge=True)


def test_a_confidential_project_is_offered_no_shared_termbase(ann, project, open_job):
    ann.subscribe(Sort.TERMBASE)
    job = open_job(project("One."))
    assert writable_termbases(job) == [TEAM]
    job.share(replace(job.sharing, confidential=True))
    assert writable_termbases(job) == ["Main"]


def test_a_withdrawn_segment_does_not_wait_in_a_read_only_replica(office, ann):
    ann.subscribe()
    with ann.memory() as library:
        library.keep(TEAM, "key", unit("secret"))
        office.grant("ann", role=TokenRole.READ)
        ann.sync()
        library.forget("key")  # as when its project is made confidential
    office.grant("ann", role=TokenRole.CONTRIBUTE)
    ann.sync()
    assert office.holds() == []


def test_nothing_goes_to_a_server_that_is_not_inside(office, ann, requests_made):
    ann.subscribe()
    ann.add("a")
    save_remote(replace(find_remote("ann"), inside=False))
    requests_made.clear()
    assert "inside" in str(ann.sync(fails=True).problems[0])
    assert not requests_made


def test_a_unit_of_another_memory_cannot_be_changed_through_this_one(office, ann):
    client = Client(office.url, ann.secret)
    old = next(o for o in client.get("/v1/sharing/offers").json() if o["name"] == "Old")
    item = client.get(f"/v1/sharing/changes?sort=memory&uid={old['uid']}").json()["items"][0]
    answer = contribute(client, team_offer(client), {"id": item["id"], "base": item["version"]})
    assert answer.json()["receipts"][0]["outcome"] == "outdated"
    with office.memory() as library:
        assert library.unit(item["id"])


def test_malformed_contributions_are_refused_one_by_one(office, ann):
    def variant(**parts):
        return {"variants": [{"language": "en", "text": "a", **parts}]}

    bad = [
        *({}, {"variants": []}, {"variants": "ab"}, GOOD | {"author": 1}, GOOD | {"fields": [1]}),
        *(variant(text=None), variant(text="\ud800"), variant(language="e n"), variant(context=-1)),
        *(variant(tags=[[1, "open", 9, ""]]), variant(tags=[[1, "?", 0, ""]]), None),
        *(variant(neighbours=["a"]), variant(context=2**63), variant(native=[])),
        *(variant(native="{"), variant(native='{"extras": "<note>"}')),
    ]
    client = Client(office.url, ann.secret)
    answer = contribute(client, team_offer(client), *({"body": body} for body in [*bad, GOOD]))
    outcomes = [r["outcome"] for r in sorted(answer.json()["receipts"], key=lambda r: r["ticket"])]
    assert outcomes == ["refused"] * len(bad) + ["applied"]
    assert office.holds() == ["good"]


def test_a_project_resumed_as_confidential_takes_its_units_back(office, ann, project, open_job):
    ann.subscribe()
    job = open_job(project("One."))
    job.share(replace(job.sharing, write_memory=TEAM))
    recall.follow(job, job.confirm(1, Text("Un.")))
    ann.sync()
    assert office.holds() == ["Un."]
    recall.make_confidential(job)
    ann.sync()
    assert office.holds() == []
