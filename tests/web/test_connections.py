"""The service among clients that leave, idle or never read, and other sites' pages."""

import asyncio
import signal
import socket
import subprocess
import threading
from contextlib import ExitStack

import httpx
import pytest

from guesstree.web import quotas
from guesstree.web.queue import CLIENT, Abandoned, Queue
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
    return f"GET {route} HTTP/1.1\r\nHost: here\r\n\r\n".encode()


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


def test_work_whose_client_has_left_leaves_the_queue():
    finish, done = threading.Event(), []

    async def leave():
        return {"type": "http.disconnect"}

    async def crowd():
        queue = Queue()
        busy = [asyncio.create_task(queue.run(finish.wait)) for _ in range(quotas.RANKINGS_AT_ONCE)]
        patient = asyncio.create_task(queue.run(lambda: done.append("patient")))
        await asyncio.sleep(0)
        CLIENT.set(leave)
        with pytest.raises(Abandoned):
            await queue.run(lambda: done.append("gone"))
        finish.set()
        await asyncio.gather(*busy, patient)

    asyncio.run(crowd())
    assert done == ["patient"]


def test_connections_that_say_nothing_or_never_finish_are_closed(api):
    with ExitStack() as stack:
        idle = [stack.enter_context(connect(api.base_url)) for _ in range(300)]
        idle[0].sendall(b"GET /api/v1/hea")
        assert api.get("health").status_code == 200
        assert {connection.recv(1) for connection in idle} == {b""}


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
