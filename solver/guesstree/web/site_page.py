"""Turn the service's page into the static site's, which loads everything through `files.js`."""

import base64
import hashlib
import json
import re
from graphlib import TopologicalSorter
from typing import Any

from guesstree.web.page import FOLDER, POLICY
from guesstree.web.pieces import Pieces
from guesstree.web.site_folder import fingerprint

#: These scripts are not modules of the page. The first goes above each of the others.
_LOADERS = ("files.js", "loading.js", "offline.js", "published-engine.js")
#: How one script names another, as `files.js` finds it too.
_SCRIPT_NAME = re.compile(r'"\./([\w-]+\.js)"')
_STYLESHEET = re.compile(r' *<link rel="stylesheet" href="static/(.*)">\n')

_LINKS = """\
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="static/icon.png">
"""
_LOADING_LINE = (
    '<p id="loading" data-state="fetching"><span role="status">Loading the page…</span>'
    '<span></span><button class="link" hidden>Reload</button>'
    '<progress aria-hidden="true" hidden></progress></p>'
)
_FOOTER = '<footer>Nothing here leaves your device. <a href="NOTICES.txt">Notices</a></footer>'
_MANIFEST = {
    "name": "guesstree",
    "description": "The best next guess in a Wordle-style puzzle.",
    "start_url": "./",
    "display": "standalone",
    "background_color": "#f6f5f0",
    "theme_color": "#25693a",
    "icons": [{"src": "static/icon.png", "sizes": "512x512", "purpose": "any maskable"}],
}
#: The service worker answers this request itself.
_SHARE_TARGET = {
    "action": "share",
    "method": "POST",
    "enctype": "multipart/form-data",
    "params": {"files": [{"name": "picture", "accept": ["image/png", "image/jpeg", "image/webp"]}]},
}


def scripts() -> bytes:
    """Return the page's modules as one file, each after those that it names, so with no cycle."""
    paths = (path for path in sorted(FOLDER.glob("*.js")) if path.name not in _LOADERS)
    sources = {path.name: _read(path.name) for path in paths}
    named = {name: _SCRIPT_NAME.findall(source) for name, source in sources.items()}
    return compact_json({name: sources[name] for name in TopologicalSorter(named).static_order()})


def published_files(is_whole: bool) -> dict[str, bytes]:
    """Return the page's files that a browser or another program asks for by their addresses."""
    others = (p for p in sorted(FOLDER.iterdir()) if p.suffix not in (".html", ".css", ".js"))
    files = {f"static/{path.name}": path.read_bytes() for path in (FOLDER / "solver.js", *others)}
    sharing = {"share_target": _SHARE_TARGET} if is_whole else {}
    return files | {"manifest.json": compact_json(_MANIFEST | sharing)}


def entrances(pieces: Pieces, is_whole: bool) -> dict[str, bytes]:
    """Return the three files that start a loader. Each has the plan of the pieces within it."""
    engine = {"static/engine.js": _loader("published-engine.js", PLAN=pieces.plan).encode()}
    pieces.add(engine)
    unmarked = _index("", pieces, is_whole) + _read("offline.js")
    edition = fingerprint(unmarked.encode())
    return engine | {
        "index.html": _index(edition, pieces, is_whole).encode(),
        "offline.js": _loader("offline.js", EDITION=edition, PLAN=pieces.plan).encode(),
    }


def _index(edition: str, pieces: Pieces, is_whole: bool) -> str:
    """Return the page with its styles and its loader inside, so that it needs no other file.

    The lighter site lacks what needs the engine.
    """
    page = _read("index.html")
    if not is_whole:
        page = re.sub(r"(?s) *<!-- engine -->.*?<!-- /engine -->\n", "", page)
    styles = "".join(map(_read, [*_STYLESHEET.findall(page), "loading.css"]))
    script = _loader("loading.js", EDITION=edition, PLAN=pieces.plan)
    policy = (
        f"{POLICY}; style-src {_allowing(styles)}; connect-src 'self' blob:; "
        f"script-src 'self' blob: 'wasm-unsafe-eval' {_allowing(script)}"
    )
    page = re.sub(r" *<script .*</script>\n", "", _STYLESHEET.sub("", page))
    page = re.sub("<footer>.*</footer>", _FOOTER, page)
    additions = {
        "<html": f' data-site="{"whole" if is_whole else "lighter"}" data-version="{edition}"',
        "</title>\n": f'  <meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"{_LINKS}  <style>{styles}</style>\n",
        "<header>\n": f"  {_LOADING_LINE}\n",
        "</footer>\n": f'<script type="module">{script}</script>\n',
    }
    for mark, addition in additions.items():
        page = page.replace(mark, mark + addition, 1)
    return page


def _loader(name: str, **constants: Any) -> str:
    told = (f"const {key} = {compact_json(value).decode()};\n" for key, value in constants.items())
    return "\n".join(["".join(told), _read("files.js"), _read(name)])


def _allowing(text: str) -> str:
    """Return what a content security policy says to allow this script or style in the page."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _read(name: str) -> str:
    return (FOLDER / name).read_text("utf-8")


def compact_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
