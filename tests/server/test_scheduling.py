import json
import socket
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from assistant.model.draft import Constraint
from assistant.model.text import Span
from assistant.mt.engine import Request
from assistant.workflow.serving.drafting import Recipe
from assistant.workflow.serving.helper import Busy, Fault
from assistant.workflow.serving.lane import Bounds, Lane
from server.stock import DRAFTS, texts
from units import EN_FR

PSEUDO = Recipe("pseudo", EN_FR)


@pytest.fixture
def lane():
    """Nothing is drafted until it is started. A batch holds four of `requests`."""
    with closing(Lane(1, Bounds(batch=60, queue=3000, share=1500))) as made:
        yield made


def requests(count):
    return [Request(f"a{number:04}") for number in range(count)]


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("It never came about.")


def test_users_share_batches_and_take_turns(lane):
    ended = []
    orders = [lane.submit(1, PSEUDO, requests(40))]
    orders += [lane.submit(user, PSEUDO, requests(1)) for user in range(2, 6)]
    for number, order in enumerate(orders):
        order.add_done_callback(lambda _, number=number: ended.append((number, lane.batches)))
    lane.start(None)
    assert [drafts[0].text for drafts in orders[0].result(60)] == [f"á{n:04}" for n in range(40)]
    wait_until(lambda: len(ended) == 5)
    assert ended == [(1, 2), (2, 2), (3, 2), (4, 2), (0, 11)]


def test_different_recipes_never_share_a_batch(lane):
    ours, theirs = (lane.submit(1, r, requests(1)) for r in (PSEUDO, Recipe("copy", EN_FR)))
    lane.start(None)
    assert (ours.result(60)[0][0].text, theirs.result(60)[0][0].text) == ("á0000", "a0000")


def test_queues_are_bounded_for_each_user_and_for_all(lane):
    first = lane.submit(1, PSEUDO, requests(100))
    with pytest.raises(Busy):
        lane.submit(1, PSEUDO, requests(1))
    lane.submit(2, PSEUDO, requests(100))
    with pytest.raises(Busy):
        lane.submit(3, PSEUDO, requests(1))
    first.cancel()
    lane.submit(3, PSEUDO, requests(1))


def test_a_text_that_breaks_the_engine_fails_only_its_own_request(lane):
    broken = Request("zebra", (Constraint(Span(0, 5), ()),))
    bad, good = lane.submit(1, PSEUDO, [broken]), lane.submit(2, PSEUDO, requests(1))
    lane.start(None)
    assert good.result(60)[0][0].text == "á0000"
    assert isinstance(bad.exception(), Fault)


def test_a_killed_process_fails_no_request(lane):
    lane.start(None)
    lane.submit(1, PSEUDO, requests(1)).result(60)
    lane._helpers[0]._worker.kill()
    assert lane.submit(1, PSEUDO, requests(1)).result(60)[0][0].text == "á0000"
    assert lane.faults == 1


def test_a_person_is_served_during_a_bulk_job_which_is_dropped_when_its_client_goes(server):
    client, address = server.client(), urlsplit(server.url)
    bulk = server.app.state.scheduler.lanes["bulk"]
    body = json.dumps({"segments": [{"text": "a " * 100}] * 1000})
    with bulk._helpers[0]._turn:  # as if its batch never ended
        with socket.create_connection((address.hostname, address.port)) as connection:
            head = f"POST {DRAFTS} HTTP/1.1\r\nHost: here\r\nContent-Length: {len(body)}\r\n"
            head += f"Authorization: Bearer {client.secret}\r\nContent-Type: application/json\r\n"
            connection.sendall(f"{head}\r\n{body}".encode())
            wait_until(lambda: bulk.queued)
            assert texts(client.post(DRAFTS, json={"segments": [{"text": "Tea"}]})) == ["Téá"]
        wait_until(lambda: not bulk.queued)
    wait_until(lambda: bulk.dropped)
    assert bulk.dropped > 950
    assert f'foreword_dropped_total{{lane="bulk"}} {bulk.dropped}' in client.get("/metrics").text
