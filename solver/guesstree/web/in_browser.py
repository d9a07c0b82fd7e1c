"""The routes under Pyodide, as `static/python.js` calls them."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyodide.ffi import run_sync

import guesstree.engine.bounded  # noqa: F401 (so that the engine is ready once this has loaded)
from guesstree.engine.limit import Limit, Stopped
from guesstree.errors import unknown
from guesstree.web.catalogue import Catalogue
from guesstree.web.replies import Refusal
from guesstree.web.routes import ROUTES


def replier(offered: str, listen: Callable[[], Any]) -> Callable[[str, str], str | None]:
    """Return a function from a route and its fields to the status and the reply, all in JSON.

    `offered` has the name and the path of each of the `trees`, and whether the `built_in` lists are
    on offer. `listen` gives None, or a promise of whether the question is cancelled. One that is
    gets no reply.
    """
    settings = json.loads(offered)
    paths = {name: Path(path) for name, path in settings["trees"]}

    def is_cancelled() -> bool:
        return (promise := listen()) is not None and run_sync(promise)

    limit = Limit(cancelled=is_cancelled)
    catalogue = Catalogue(paths, os.urandom(32), limit, settings["built_in"])

    def reply(name: str, fields: str) -> str | None:
        if name not in ROUTES:
            refusal = Refusal(str(unknown("route", name, ROUTES)), "bad_request")
            return json.dumps([404, refusal.as_json()])
        try:
            return json.dumps(ROUTES[name].reply(catalogue, json.loads(fields)))
        except Stopped:
            return None

    return reply
