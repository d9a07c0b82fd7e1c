"""The service among clients that leave, idle or never read, and other sites' pages."""

import asyncio
import signal
import socket
import subprocess
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
import uvicorn

from guesstree.engine.limit import Stopped
from guesstree.reviewing.reviewer import Reviewer
from guesstree.web import connections, routes
from guesstree.web.app import create_app
from guesstree.web.asking import Effort
from guesstree.web.catalogue import Catalogue
from guesstree.web.queues import AT_ONCE, WHILE_WANTED, Busy, Queues
from running import wait_for
from serving import serving
from support import error_of, guesstree, json_of

pytestmark = pytest.mark.long

FRIEND = "https://example.org"


@pytest.fixture(scope="module")
def api():
    with (
        serving("--cors", "HTTPS://Example.org:443/") as service,
        httpx.Client(base_url=f"{service.address}api/v1/", timeout=60, trust_env=False) as client,
    ):
        yield client


def connect(address):
    url = httpx.URL(address)
    return socket.create_connection((url.host, url.port), timeout=60)


def request(route):
    return f"GET {route} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


@pytest.mark.parametrize("route", ["next", "next", "next?top=1"], ids=["new", "cached", "refused"])
def test_only_the_named_origin_may_read_a_reply(api, route):
    for origin, allowed in ((FRIEND, FRIEND), ("https://example.com", None)):
        headers = api.get(route, headers={"Origin": origin}).headers
        assert headers.get("access-control-allow-origin") == allowed
    asking = {"Origin": FRIEND, "Access-Control-Request-Method": "GET"}
    assert api.options(route, headers=asking).status_code == 200


def test_what_is_no_origin_is_refused_at_the_start():
    assert "not an origin" in error_of(guesstree("serve", "--port", 0, "--cors", "example.org"))


@pytest.mark.parametrize("route", ["health", "next?clue=crane:bbbbb", "../../"])
def test_head_is_get_without_the_body(api, route):
    head, get = api.head(route), api.get(route)
    assert (head.status_code, head.content) == (200, b"")
    assert int(head.headers["content-length"]) == len(get.content)


def test_a_reply_must_be_revalidated_and_its_tag_is_that_of_its_content(api):
    first = api.get("next?clue=slate:bygbb")
    assert "no-cache" in first.headers["cache-control"]
    known = {"If-None-Match": first.headers["etag"]}
    assert api.get("next?clue=SLATE:BYGBB", headers=known).status_code == 304
    assert api.get("next?clue=slate:bygby", headers=known).status_code == 200


def test_a_trailing_slash_is_not_redirected_out_of_a_proxys_path(api):
    assert api.get("next/").status_code == 404


def test_a_seed_gives_the_command_lines_words(api):
    game = {"seed": 7, "boards": 2, "give_up": True}
    typed = guesstree("practice", "--seed", 7, "--boards", 2, "--json", input="")
    assert api.get("practice", params=game).json()["answer"] == json_of(typed)["answer"]


def test_work_whose_client_has_left_stops_or_leaves_the_queue_and_a_full_queue_refuses():
    begun, outcomes = [], {}

    def search(name):
        begun.append(name)
        while name.startswith("endless"):
            WHILE_WANTED.check()
            time.sleep(0.001)
        return "done"

    async def crowd():
        queues, left = Queues(most_waiting=2), defaultdict(asyncio.Event)

        async def request(name):
            try:
                outcomes[name] = await queues.run(
                    lambda _: search(name), Effort.SEARCH, left[name].wait
                )
            except (Stopped, Busy) as failure:
                outcomes[name] = type(failure)

        tasks = []
        for name in (*endless, "gone", "patient", "late"):
            tasks.append(asyncio.create_task(request(name)))
            await asyncio.sleep(0.01)
        for name in ("gone", *endless):
            left[name].set()
            await asyncio.sleep(0.01)
        await asyncio.gather(*tasks)

    endless = [f"endless {number}" for number in range(AT_ONCE[Effort.SEARCH])]
    asyncio.run(crowd())
    assert outcomes == dict.fromkeys([*endless, "gone"], Stopped) | {
        "patient": "done",
        "late": Busy,
    }
    assert sorted(begun) == [*endless, "patient"]


def test_a_real_search_ends_when_its_connection_closes(monkeypatch):
    """The review of a long game is stopped at some turn, and so never comes to its last."""
    judged, stopped, turn = threading.Event(), [], Reviewer._turn

    def first_turn_waits(reviewer, *arguments):
        judged.set()
        wait_for(lambda: reviewer._solver.limit.cancelled())
        return turn(reviewer, *arguments)

    def noting(*arguments, review=routes.review, **named):
        with pytest.raises(Stopped):
            review(*arguments, **named)
        stopped.append(True)
        raise Stopped

    monkeypatch.setattr(Reviewer, "_turn", first_turn_waits)
    monkeypatch.setattr(routes, "review", noting)
    app = create_app(Catalogue({}, limit=WHILE_WANTED))
    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as threads:
        threads.submit(server.run, [listener])
        try:
            with socket.create_connection(listener.getsockname()) as client:
                game = "answers=answers&guess=trace&guess=fuzzy&guess=moist&answer=chord"
                client.sendall(request(f"/api/v1/review?{game}"))
                assert judged.wait(60)
            wait_for(lambda: stopped)
        finally:
            server.should_exit = True


def test_connections_that_say_nothing_or_never_finish_are_closed(api):
    with ExitStack() as stack:
        idle = [stack.enter_context(connect(api.base_url)) for _ in range(300)]
        idle[0].sendall(b"GET /api/v1/hea")
        assert api.get("health").status_code == 200
        assert {connection.recv(1) for connection in idle} == {b""}


@pytest.mark.parametrize("loop", ["asyncio", "uvloop"])
def test_a_slow_reply_is_waited_for_but_no_client_that_stops_sending_or_reading(monkeypatch, loop):
    gone = set()

    async def app(scope, receive, send):
        while (await receive()).get("more_body"):
            pass
        if scope["path"] == "/slow":
            leaving = asyncio.ensure_future(receive())  # as the service does during a search
            while len(gone) < 2 and not leaving.done():
                await asyncio.sleep(0.01)
        await send({"type": "http.response.start", "status": 200})
        for _ in range(200 if scope["path"] == "/unread" else 0):
            await send({"type": "http.response.body", "body": bytes(1 << 20), "more_body": True})
        await send({"type": "http.response.body"})
        gone.add(scope["path"])

    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.3)
    how = {"http": connections.Impatient, "loop": loop, "lifespan": "off", "log_level": "warning"}
    server = uvicorn.Server(uvicorn.Config(connections.watched(app), **how))
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as stack:
        slow, unread, unsent = (
            stack.enter_context(socket.create_connection(listener.getsockname(), 60))
            for _ in range(3)
        )
        slow.sendall(request("/slow"))
        unread.sendall(request("/unread"))
        unsent.sendall(b"POST /unsent HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        stack.enter_context(ThreadPoolExecutor()).submit(server.run, [listener])
        stack.callback(setattr, server, "force_exit", True)
        stack.callback(setattr, server, "should_exit", True)
        assert slow.recv(12) == b"HTTP/1.1 200"
        assert gone >= {"/unread", "/unsent"}
        assert unsent.recv(1) == b""


@pytest.mark.parametrize(("workers", "stop"), [(1, signal.SIGTERM), (2, signal.SIGHUP)])
def test_a_client_that_never_reads_cannot_hold_up_a_stop(workers, stop):
    with (
        serving("--workers", workers, stderr=subprocess.PIPE) as service,
        connect(service.address) as connection,
    ):
        connection.sendall(request("/api/v1/openapi.json") * 300)
        connection.recv(1)
        service.process.send_signal(stop)
        assert service.process.wait(60) == 0
        assert "Traceback" not in service.process.stderr.read()
