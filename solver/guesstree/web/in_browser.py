"""The routes under Pyodide, as `static/engine-worker.js` calls them."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from traceback import walk_stack
from typing import Any

import guesstree.engine.bounded  # noqa: F401 (so that the engine is ready once this has loaded)
from guesstree.engine.limit import Limit, Stopped
from guesstree.errors import unknown
from guesstree.files import ARTIFACTS
from guesstree.trees.store import read_header
from guesstree.web.catalogue import Catalogue
from guesstree.web.replies import Refusal
from guesstree.web.routes import ROUTES


class _Lacking(BaseException):
    """A route has opened a file that is still to come. No route may take that for a bad file."""


class Solver:
    """The solver starts without its lists and trees, and names each when a question needs it."""

    def __init__(self, contents: str, is_cancelled: Callable[[], bool]) -> None:
        """Take the JSON that `site.py` writes as `contents.json`."""
        told = json.loads(contents)
        #: For each file that is still to come, its path on the site. A stand-in holds its place.
        self._lacking: dict[str, str] = {}
        for name, (source, stand_in) in told["artifacts"].items():
            (ARTIFACTS / name).parent.mkdir(parents=True, exist_ok=True)
            (ARTIFACTS / name).write_text(stand_in, "utf-8")
            self._lacking[str(ARTIFACTS / name)] = source
        sys.addaudithook(self._watch)
        paths = {name: ARTIFACTS / path for name, path in told["trees"]}
        limit = Limit(cancelled=lambda: is_cancelled())  # JavaScript's function has no hash
        self._catalogue = Catalogue(paths, os.urandom(32), limit, told["built_in"])

    def lacks(self, source: str) -> bool:
        return source in self._lacking.values()

    def receive(self, source: str, content: Any) -> None:
        """Put the site's file `source` in its place. Its content is an array of JavaScript's."""
        for path in [path for path, each in self._lacking.items() if each == source]:
            del self._lacking[path]
            Path(path).write_bytes(content.to_bytes())

    def reply(self, name: str, fields: str) -> str:
        """Return, as JSON, the `text` with the status and the reply, or the file that it `lacks`.

        A question that is cancelled gets neither.
        """
        if name not in ROUTES:
            refusal = Refusal(str(unknown("route", name, ROUTES)), "bad_request")
            return json.dumps({"text": json.dumps([404, refusal.as_json()])})
        try:
            reply = ROUTES[name].reply(self._catalogue, json.loads(fields))
        except Stopped:
            return "{}"
        except _Lacking as lacking:
            return json.dumps({"lacks": lacking.args[0]})
        return json.dumps({"text": json.dumps(reply)})

    def _watch(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Stop a route that opens a stand-in, unless for a tree's header, which that has."""
        if event == "open" and (source := self._lacking.get(str(arguments[0]))):
            callers = (frame.f_code for frame, _ in walk_stack(sys._getframe()))
            if read_header.__code__ not in callers:
                raise _Lacking(source)
