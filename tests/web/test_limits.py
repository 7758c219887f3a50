"""Sizes, the queue, and clients that leave."""

import http.client
import json
import queue
import socket
from contextlib import ExitStack, closing
from threading import Event

import pytest

from feudbot.service import advice
from feudbot.web import bodies, queues
from feudbot.web.server import listen
from tests.cli.running import run
from tests.web.examples import POSITION, SCREENSHOT

PATIENCE = 120  # seconds


@pytest.fixture
def begin(server):
    """Start a POST by hand, to be finished, left unfinished or dropped."""
    with ExitStack() as stack:

        def begin(path, body, **headers):
            connection = http.client.HTTPConnection(
                server.removeprefix("http://"), timeout=PATIENCE
            )
            stack.enter_context(closing(connection))
            connection.putrequest("POST", path)
            for name, value in (headers or {"Content_Length": len(body)}).items():
                connection.putheader(name.replace("_", "-"), value)
            connection.endheaders(body)
            return connection

        yield begin


@pytest.fixture
def held(monkeypatch):
    """Searches take empty steps until `release`. Each hands over an event that tells of its end."""
    started, release, consult = queue.Queue(), Event(), advice.consult_steps

    def held_consult(*args, **more):
        started.put(ended := Event())
        try:
            while not release.wait(0.01):
                yield None
        finally:
            ended.set()
        return (yield from consult(*args, **more))

    monkeypatch.setattr(advice, "consult_steps", held_consult)
    yield started, release
    release.set()


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def refusal(connection):
    answer = connection.getresponse()
    return answer.status, json.load(answer)["error"]


def until_queued(client, length):
    """Each round trip lets the server get on with it."""
    for _ in range(20_000):
        if queues.searches.length == length:
            return
        client.get("/api/rules")
    pytest.fail(f"the queue never had {length} searches")


def test_a_picture_that_declares_too_much_is_refused_at_its_first_bytes(begin):
    sentence = run("best", "-", stdin=SCREENSHOT.ljust(40_000_001)).stderr.strip()
    assert refusal(begin("/api/best", SCREENSHOT[:100], Content_Length=10**12)) == (413, sentence)


@pytest.mark.parametrize(
    ("path", "start", "limit"),
    [("/api/best", SCREENSHOT, 40), ("/api/read", b"{", 1), ("/api/words/da/ban", b"{", 1)],
    ids=["picture", "position", "other"],
)
def test_a_stream_is_refused_as_it_passes_the_limit(begin, path, start, limit):
    unfinished = begin(path, chunk(start.ljust(limit * 10**6 + 1)), Transfer_Encoding="chunked")
    status, sentence = refusal(unfinished)
    assert (status, f"limit of {limit} MB" in sentence) == (413, True)


def test_a_picture_may_be_larger_than_other_requests(client):
    assert client.post("/api/read", content=SCREENSHOT.ljust(3_000_000)).is_success


def test_a_stalled_upload_gives_up_its_place(begin, monkeypatch):
    monkeypatch.setattr(bodies, "SECONDS_OF_SILENCE", 0.01)
    answer = begin("/api/read", b"{", Content_Length=2).getresponse()
    assert (answer.status, json.load(answer)["code"]) == (408, "stalled")
    assert queues.readings.length == 0


def test_a_ninth_upload_is_told_to_wait(client, begin):
    uploads = [begin("/api/read", None, Content_Length=2, Expect="100-continue") for _ in range(8)]
    for upload in uploads:
        upload.sock.recv(100)  # the server asks for the body once the upload has its place
    answer = client.post("/api/read", json=POSITION)
    assert (answer.status_code, answer.json()["code"]) == (429, "busy")
    assert "retry-after" in answer.headers
    for upload in uploads:  # answered, so that no place is still held in the next test
        upload.send(b"{}")
        assert upload.getresponse().status == 400


def test_a_full_queue_refuses_while_all_else_still_answers(client, begin, held):
    search = "/api/best?strategy=greedy", json.dumps(POSITION).encode()
    waiting = []
    for count in range(1, queues.DEPTH + 1):
        waiting.append(begin(*search))
        until_queued(client, count)
    refused = client.post(search[0], content=search[1])
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "2")
    assert client.get("/").is_success
    assert client.post("/api/read", content=SCREENSHOT).is_success
    held[1].set()
    assert [connection.getresponse().status for connection in waiting] == [200] * queues.DEPTH


def test_a_search_stops_when_its_client_leaves_and_one_that_waits_never_starts(client, begin, held):
    started, release = held
    search = "/api/best?strategy=greedy", json.dumps(POSITION).encode()
    working, ended = begin(*search), started.get(timeout=PATIENCE)
    waiting = begin(*search)
    until_queued(client, 2)
    waiting.close()
    until_queued(client, 1)
    assert not ended.is_set()
    working.close()
    assert ended.wait(PATIENCE)
    release.set()
    assert client.post(search[0], content=search[1]).is_success
    assert started.qsize() == 1


def test_a_connection_holds_no_part_of_an_answer_back():
    with listen(0) as listening, socket.create_connection(listening.getsockname()):
        accepted, _ = listening.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
