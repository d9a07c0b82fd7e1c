"""A stock Firefox, driven over WebDriver BiDi. Playwright needs a build of its own."""

import json
import re
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from running import wait_for


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, script):
        """Its value, once that is something."""
        how = {"expression": script, "target": {"context": self._context}, "awaitPromise": False}
        return wait_for(lambda: self._send("script.evaluate", **how).get("result", {}).get("value"))

    def press(self, keys):
        presses = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        actions = [{"type": "key", "id": "keys", "actions": presses}]
        self._send("input.performActions", context=self._context, actions=actions)

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(60))
        assert reply["type"] == "success", reply
        return reply["result"]


@contextmanager
def firefox_tab(program, profile):
    command = [program, "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen(
        [*command, "--remote-debugging-port", "0"], stderr=subprocess.PIPE, text=True
    ) as firefox:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in firefox.stderr)))
            with connect(f"{address[0]}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            firefox.terminate()
