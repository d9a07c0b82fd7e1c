"""A site's pieces, read without the site's own code, and the one setting of its loader."""

import gzip
import json
import re


def plan_of(site):
    """The paths of each file's pieces, by the path of the file."""
    told = re.search(r"(?m)^const PLAN = (.*);$", (site / "offline.js").read_text("utf-8"))
    plan = json.loads(told[1])
    return {path: [f"data/{name}.bin" for name, _ in pieces] for path, pieces in plan.items()}


def content_of(site, path):
    return b"".join(gzip.decompress((site / piece).read_bytes()) for piece in plan_of(site)[path])


def pieces_of(site, *parts):
    """The pieces of every file that has one of these parts in its path."""
    named = (pieces for path, pieces in plan_of(site).items() if any(p in path for p in parts))
    return [piece for pieces in named for piece in pieces]


def set_patience(host, seconds):
    """Have the page take so long a silence for a stall."""
    mark = f'<html data-patience="{1000 * seconds}" '.encode()
    host.edits = lambda path, text: text.replace(b"<html ", mark) if "html" in path else text
