"""Write the page as static files, with the lists, the trees and the solver that it runs itself."""

import base64
import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from guesstree.engine.score import USUAL_PRICE, Score
from guesstree.errors import BadInput, Note
from guesstree.files import ARTIFACTS
from guesstree.formats import Format
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.play.widening import Widening
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode
from guesstree.rules.position import Position
from guesstree.trees.referee import Verdict, verify
from guesstree.trees.store import tree_text
from guesstree.web.bundle import engine_files, notices
from guesstree.web.catalogue import Catalogue
from guesstree.web.offer import GameOnOffer, built_in_games, name_trees
from guesstree.web.page import FOLDER, POLICY
from guesstree.web.runtime import Runtime, load_runtime
from guesstree.web.site_folder import check_folder, fingerprint, write_site_folder

FORMAT = Format("site")

#: SCOWL's terms ask that its notices go with every copy of the lists.
_NOTICE = "SCOWL-NOTICE.txt"
#: The fields of a game on offer that its file repeats.
_RULES = ("length", "mode", "max_guesses", "alphabet", "reading")
_HEAD = f"""\
  <meta http-equiv="Content-Security-Policy" content="{POLICY}">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="static/icon.png">
"""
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


def write_site(
    out: Path, sources: Sequence[str], runtime_folder: Path | None, built_in: bool, note: Note
) -> list[int]:
    """Write the site for these trees, and return the size of each file.

    An empty `runtime_folder` asks for the lighter site, which has no Python and only Solve.
    """
    if not (sources or built_in):
        raise BadInput("with no built-in list, the site would offer nothing.", "Add {tree:TREE}.")
    paths = name_trees(sources, built_in)
    check_folder(out, ["index.html", "manifest.json", "options.json", "offline.js"])
    site = _Site(Catalogue(paths, built_in=built_in), built_in)
    if runtime_folder and _is_empty(runtime_folder):
        note("writing the lighter site, which has only Solve and ranks by entropy.")
        runtime = None
    else:
        runtime = load_runtime(runtime_folder, note)
    files = site.files(runtime, note)
    write_site_folder(out, files)
    return list(map(len, files.values()))


def _is_empty(folder: Path) -> bool:
    """Whether this is a folder with nothing in it but hidden files, such as `.gitkeep`."""
    return folder.is_dir() and all(path.name.startswith(".") for path in folder.iterdir())


class _Site:
    def __init__(self, catalogue: Catalogue, built_in: bool) -> None:
        self._offer, self._built_in = catalogue.offer, built_in
        self._verdicts = {name: verify(tree) for name, tree in catalogue.trees().items()}
        #: The files that are named after their content, and so never change.
        self._data: dict[str, bytes] = {}
        self._tree_files = {
            name: self._keep("tree.json", tree_text(verdict).encode())
            for name, verdict in self._verdicts.items()
        }

    def files(self, runtime: Runtime | None, note: Note) -> dict[str, bytes]:
        """Return the files by path, each after those it names, so a half-written site is whole."""
        options = FORMAT.stamp | self._offer.as_json() | self._games()
        if runtime:
            options["engine"] = self._engine(engine_files(runtime, note))
        else:
            options["strategies"] = []
        page = {f"static/{path.name}": path.read_bytes() for path in sorted(FOLDER.iterdir())}
        index, worker = page.pop("static/index.html").decode(), page.pop("static/offline.js")
        page |= {
            "options.json": _json(options),
            "manifest.json": _json(_MANIFEST),
            "NOTICES.txt": notices(runtime).encode("utf-8-sig"),
        }
        version = fingerprint(b"".join([*page.values(), index.encode(), worker]))
        constants = {"VERSION": version, "PAGE": _integrity(page), "DATA": _integrity(self._data)}
        header = "".join(f"const {name} = {json.dumps(v)};\n" for name, v in constants.items())
        return {
            _NOTICE: (ARTIFACTS / "lists" / _NOTICE).read_bytes(),
            **self._data,
            **page,
            "index.html": _index(index, version, is_whole=runtime is not None).encode(),
            "offline.js": header.encode() + worker,
        }

    def _games(self) -> dict[str, Any]:
        """Return the `lists` and `trees` on offer, each with the files that `solver.js` reads."""
        shipped = {tree.name for tree in self._offer.trees if tree.shipped}
        by_merit = sorted(self._verdicts, key=lambda name: _score_of(self._verdicts[name]))
        games = built_in_games().values() if self._built_in else []
        lists, list_files = [], dict[str, str]()
        for game, offered in zip(games, self._offer.lists, strict=True):
            suited = [name for name in by_merit if _plays(self._game_of(name), game)]
            best = {self._game_of(name).mode: name for name in reversed(suited) if name in shipped}
            kept = [name for name in suited if name not in shipped or name in best.values()]
            lists.append(self._entry(offered, self._game_file(offered, game), kept))
            list_files |= dict.fromkeys(suited, lists[-1]["file"])
        trees = []
        for tree in self._offer.trees:
            file = list_files.get(tree.name) or self._game_file(tree, self._game_of(tree.name))
            trees.append(
                self._entry(tree, file, [tree.name]) | {"of_list": tree.name in list_files}
            )
        return {"lists": lists, "trees": trees}

    def _game_of(self, tree: str) -> Game:
        return self._verdicts[tree].tree.game

    def _game_file(self, offered: GameOnOffer, game: Game) -> str:
        lists = list(map(packed_list, Widening(set_up(Options(loaded=game))).games()))
        rules = {name: offered.as_json()[name] for name in _RULES}
        return self._keep("game.json", _json(Format("site-game").stamp | rules | {"lists": lists}))

    def _entry(self, offered: GameOnOffer, file: str, names: Iterable[str]) -> dict[str, Any]:
        """Return a game's entry in `options.json`, with these trees, which come best first."""
        trees: list[dict[str, Any]] = []
        for name in names:
            verdict, game = self._verdicts[name], self._game_of(name)
            start = {
                "strategy": verdict.tree.strategy,
                "remaining": verdict.answers,
                "obscure": Position.of(game).obscure,
                "expected": verdict.played(),
                "win_chance": 1 - verdict.lost_share,
            }
            is_best = all(other["mode"] != game.mode for other in trees)
            about = {"mode": game.mode, "opening": verdict.opening, "best": is_best, "start": start}
            trees.append({"name": name, "file": self._tree_files[name]} | about)
        return offered.as_json() | {"file": file, "trees": trees}

    def _engine(self, files: Mapping[str, bytes]) -> dict[str, Any]:
        """Return what `static/python.js` is to load."""
        paths = {Path(name).stem: self._keep(name, content) for name, content in files.items()}
        trees = [
            {"name": tree.name, "file": self._tree_files[tree.name], "shipped": tree.shipped}
            for tree in self._offer.trees
        ]
        size = sum(len(self._data[path]) for path in {*paths.values(), *self._tree_files.values()})
        return {"files": paths, "trees": trees, "built_in": self._built_in, "bytes": size}

    def _keep(self, name: str, content: bytes) -> str:
        path = f"data/{Path(name).stem}-{fingerprint(content)}{Path(name).suffix}"
        self._data[path] = content
        return path


def packed_list(game: Game) -> dict[str, Any]:
    """Return the guesses in the order that settles ties, with their weights and the reserve."""
    words = game.commonest_first(game.guesses)
    return {
        "words": " ".join(words),
        "weights": [game.weight.get(word, 0) for word in words],
        "reserve": "".join("1" if word in game.reserve_set else "0" for word in words),
    }


def _index(page: str, version: str, is_whole: bool) -> str:
    """Return the service's page as the site's. The lighter site lacks what needs the engine."""
    if not is_whole:
        page = re.sub(r"(?s) *<!-- engine -->.*?<!-- /engine -->\n", "", page)
    marks = f'data-site="{"whole" if is_whole else "lighter"}" data-version="{version}"'
    page = page.replace("<html", f"<html {marks}").replace("  <title>", _HEAD + "  <title>")
    return re.sub("<footer>.*</footer>", _FOOTER, page)


def _integrity(files: Mapping[str, bytes]) -> dict[str, str]:
    """Return each file's hash, in the form in which a browser checks it."""
    hashes = (base64.b64encode(hashlib.sha256(content).digest()) for content in files.values())
    return {path: f"sha256-{each.decode()}" for path, each in zip(files, hashes, strict=True)}


def _plays(own: Game, built_in: Game) -> bool:
    """Whether a tree's game is a built-in one, in any mode."""
    return own.answers == built_in.answers and replace(own, mode=Mode.NORMAL) == built_in


def _score_of(verdict: Verdict) -> Score:
    return Score.of(verdict.lost_share, verdict.played(), USUAL_PRICE)


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
