"""A tab in each of the three browser engines, with the few steps that all can take.

Playwright needs its own builds of Firefox and WebKit, so the stock ones are driven directly:
Firefox over WebDriver BiDi, and WebKitGTK over WebDriver on a virtual screen.
"""

import json
import os
import re
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
from websockets.sync.client import connect

from browsing import PHONE, program
from running import started

#: Chromium and Firefox take this name for loopback, and yet do not count it as secure.
PLAIN_HOST = "plain.test"
_PATIENCE_SECONDS = 60


class NoValue(Exception):
    """A script failed, or its page went away."""


class Tab:
    """A subclass has `goto(url)`, which waits for the page's HTML, and `_evaluate(script)`."""

    def run(self, script, is_poll=False):
        """Return the value of an expression, which may have `await` in it."""
        whole = f"(async () => JSON.stringify(({script}) ?? null))()"
        return json.loads(self._poll(whole) if is_poll else self._evaluate(whole))

    def _poll(self, script):
        return self._evaluate(script)

    def wait_for(self, script, is_so=bool):
        """Return the value of an expression, once it passes the test."""
        deadline, found = time.monotonic() + _PATIENCE_SECONDS, None
        while time.monotonic() < deadline:
            try:
                if is_so(found := self.run(script, is_poll=True)):
                    return found
            except NoValue as failure:
                found = failure
            time.sleep(0.05)
        shown = self.run("document.body.innerText")
        raise AssertionError(f"{script} gave {found!r}, and the page has {shown!r}")

    def expect(self, selector, text):
        """Wait until an element that is on show has this text in it."""
        shown = f"[...document.querySelectorAll({selector!r})].filter((e) => e.offsetParent)"
        self.wait_for(f"{shown}.map((e) => e.innerText).join()", lambda found: text in found)

    def click(self, selector):
        self.wait_for(f"document.querySelector({selector!r}).offsetParent !== null")
        self.run(f"void setTimeout(() => document.querySelector({selector!r}).click())")


class _Chromium(Tab):
    def __init__(self, page):
        self._page = page

    def goto(self, url):
        self._page.goto(url, wait_until="domcontentloaded", timeout=1000 * _PATIENCE_SECONDS)

    def _evaluate(self, script):
        try:
            return self._page.evaluate(script)
        except Exception as failure:
            raise NoValue(failure) from None


class _Firefox(Tab):
    def __init__(self, connection):
        self._connection = connection
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="interactive")

    def press(self, keys):
        self._send("input.performActions", context=self._context, actions=_presses(keys))

    def _evaluate(self, script):
        target = {"context": self._context}
        reply = self._send("script.evaluate", expression=script, target=target, awaitPromise=True)
        if reply["type"] != "success":
            raise NoValue(reply["exceptionDetails"]["text"])
        return reply["result"]["value"]

    def _send(self, method, **params):
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._connection.recv(_PATIENCE_SECONDS))
        if reply["type"] != "success":
            raise NoValue(reply)
        return reply["result"]


class _WebKit(Tab):
    def __init__(self, client):
        self._client, self._session = client, "/session"
        wanted = {"pageLoadStrategy": "none", "timeouts": {"script": 1000 * _PATIENCE_SECONDS}}
        self._session += "/" + self._send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def goto(self, url):
        """The driver's own wait for a page can miss the event that it waits for."""
        self.wait_for("window.isLeft = true")
        self._send("/url", url=url)
        self.wait_for("!window.isLeft && document.readyState !== 'loading'")

    def press(self, keys):
        self._send("/actions", actions=_presses(keys))

    def _evaluate(self, script):
        return self._send("/execute/sync", script=f"return {script}", args=[])

    def _poll(self, script):
        """The driver may never answer if the page leaves while a script is on its way."""
        try:
            return self._send("/execute/sync", 3, script=f"return {script}", args=[])
        except httpx.TimeoutException as failure:
            raise NoValue(failure) from None

    def _send(self, command, seconds=_PATIENCE_SECONDS, **fields):
        reply = self._client.post(self._session + command, json=fields, timeout=seconds)
        if reply.is_error:
            raise NoValue(reply.text)
        return reply.json()["value"]


def _presses(keys):
    presses = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
    return [{"type": "key", "id": "keys", "actions": presses}]


@contextmanager
def chromium(playwright, _):
    path = program("GUESSTREE_CHROMIUM", "chromium", "chromium-browser")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    plain = ["--no-proxy-server", f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"]
    with playwright.chromium.launch(executable_path=path, args=quiet + plain) as browser:
        yield _Chromium(browser.new_page(viewport=PHONE))


@contextmanager
def firefox(_, folder):
    path = program("GUESSTREE_FIREFOX", "firefox", "firefox-esr")
    preferences = {"network.dns.localDomains": PLAIN_HOST, "network.proxy.type": 0}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(v)});" for name, v in preferences.items())
    (folder / "user.js").write_text("\n".join(lines))
    options = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", 0]
    log = folder / "log"
    with log.open("w") as file, started(path, *options, stdout=file, stderr=file):
        address = _once(lambda: re.search(r"ws://\S+", log.read_text()))[0]
        with connect(f"{address}/session", proxy=None) as connection:
            yield _Firefox(connection)


@contextmanager
def webkit(_, folder):
    driver = program("GUESSTREE_WEBKIT", "WebKitWebDriver")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with started(program("GUESSTREE_XVFB", "Xvfb"), "-displayfd", 1) as screen:
        own = {f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "DATA", "CONFIG")}
        own["DISPLAY"] = f":{screen.stdout.readline().strip()}"
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with (
            started(driver, f"--port={port}", env=os.environ | own, **quiet),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
        ):
            _once(lambda: client.get("/status"))
            yield _WebKit(client)


def _once(attempt):
    """Return what a program that is starting gives, once it gives anything."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if found := attempt():
                return found
        time.sleep(0.05)
    raise AssertionError("the browser did not start")


BROWSERS = {"chromium": chromium, "firefox": firefox, "webkit": webkit}
