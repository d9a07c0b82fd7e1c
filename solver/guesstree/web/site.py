"""Write the page's Solve view as static files, with the lists and trees that it reads itself."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from guesstree.engine.score import USUAL_PRICE, Score
from guesstree.files import ARTIFACTS
from guesstree.formats import Format
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.play.widening import Widening
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode
from guesstree.rules.position import Position
from guesstree.trees.referee import Verdict, verify
from guesstree.trees.store import load_tree
from guesstree.web.offer import GameOnOffer, built_in_games, edition_of, name_trees, offer_of
from guesstree.web.page import POLICY, page_files
from guesstree.web.site_folder import fingerprint, write_site_folder

FORMAT = Format("site")

#: The scripts of the views that need the service.
_LEFT_OUT = {
    f"{name}.js"
    for name in (
        "practice",
        "review",
        "report",
        "history",
        "standing",
        "swings",
        "tally",
        "trees",
        "chart",
        "walk",
    )
}
#: SCOWL's terms ask that its notices go with every copy of the lists.
_NOTICE = "SCOWL-NOTICE.txt"
_HEAD = f"""\
  <meta http-equiv="Content-Security-Policy" content="{POLICY}">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="static/icon.png">
"""
_MANIFEST = {
    "name": "guesstree",
    "description": "The best next guess in a Wordle-style puzzle.",
    "start_url": "./",
    "display": "standalone",
    "background_color": "#f6f5f0",
    "theme_color": "#25693a",
    "icons": [{"src": "static/icon.png", "sizes": "512x512", "purpose": "any maskable"}],
}


def write_site(out: Path, sources: Iterable[str]) -> list[int]:
    """Write the site for the shipped trees and these, and return the size of each file."""
    files = _Site(sources).files()
    write_site_folder(out, files)
    return list(map(len, files.values()))


class _Site:
    def __init__(self, sources: Iterable[str]) -> None:
        paths = name_trees(sources)
        trees = {name: load_tree(path).tree for name, path in paths.items()}
        games = built_in_games()
        offer = offer_of(trees, games, edition_of(paths))
        self._data: dict[str, bytes] = {}
        #: What a first visit keeps: every list, and the trees that the page starts with.
        self._first: list[str] = []

        shipped = {tree.name for tree in offer.trees if tree.shipped}
        verdicts = {name: verify(tree) for name, tree in trees.items()}
        by_merit = sorted(verdicts, key=lambda name: _score_of(verdicts[name]))
        lists = []
        for (key, game), offered in zip(games.items(), offer.lists, strict=True):
            suited = [name for name in by_merit if _plays(trees[name].game, game)]
            best = {trees[name].game.mode: name for name in reversed(suited) if name in shipped}
            kept = [
                verdicts[name] for name in suited if name not in shipped or name in best.values()
            ]
            lists.append(self._entry(offered, game, kept, first=key == ("likely", 5)))
        apart = (
            t for t in offer.trees if not any(_plays(trees[t.name].game, g) for g in games.values())
        )
        own_games = [self._entry(t, trees[t.name].game, [verdicts[t.name]], True) for t in apart]
        self._options = offer.as_json() | {"strategies": [], "lists": lists, "trees": own_games}

    def files(self) -> dict[str, bytes]:
        """Return the files by path, each after those it names, so a half-written site is whole."""
        page = {name: content for name, content in page_files().items() if name not in _LEFT_OUT}
        index, offline = page.pop("index.html").decode(), page.pop("offline.js")
        index = re.sub(r"(?s) *<!-- service -->.*?<!-- /service -->\n", "", index)
        index = index.replace("<html", "<html data-site").replace("  <title>", _HEAD + "  <title>")
        shell = {f"static/{name}": content for name, content in page.items()} | {
            "options.json": _json(FORMAT.stamp | self._options),
            "manifest.json": _json(_MANIFEST),
            "index.html": index.encode(),
        }
        constants = {
            "VERSION": fingerprint(b"".join(shell.values())),
            "PAGE": ["./", *shell],
            "FIRST": list(dict.fromkeys(self._first)),
            "DATA": list(self._data),
        }
        header = "".join(f"const {name} = {json.dumps(v)};\n" for name, v in constants.items())
        notice = {_NOTICE: (ARTIFACTS / "lists" / _NOTICE).read_bytes()}
        return notice | self._data | shell | {"offline.js": header.encode() + offline}

    def _entry(
        self, offered: GameOnOffer, game: Game, verdicts: Sequence[Verdict], first: bool
    ) -> dict[str, Any]:
        """Return a game's entry in `options.json`, with its trees best first."""
        lists = map(packed_list, Widening(set_up(Options(loaded=game))).games())
        rules = {
            k: v for k, v in offered.as_json().items() if k not in ("name", "shipped", "digest")
        }
        file, trees = self._keep("game", rules | {"lists": list(lists)}), list[dict[str, Any]]()
        self._first.append(file)
        for verdict in verdicts:
            tree = verdict.tree
            best = all(other["mode"] != tree.game.mode for other in trees)
            path = self._keep("tree", {"strategy": tree.strategy, "moves": tree.moves})
            start: dict[str, Any] = {"strategy": tree.strategy, "remaining": verdict.answers}
            start["obscure"] = Position.of(tree.game).obscure
            start |= {"expected": verdict.played(), "win_chance": 1 - verdict.lost_share}
            about = {"mode": tree.game.mode, "opening": tree.opening, "best": best, "start": start}
            trees.append({"file": path} | about)
            if first and best:
                self._first.append(path)
        return offered.as_json() | {"file": file, "trees": trees}

    def _keep(self, kind: str, fields: dict[str, Any]) -> str:
        content = _json(Format(f"site-{kind}").stamp | fields)
        self._data[path := f"data/{kind}-{fingerprint(content)}.json"] = content
        return path


def packed_list(game: Game) -> dict[str, Any]:
    """Return the guesses in the order that settles ties, with their weights and the reserve."""
    words = game.commonest_first(game.guesses)
    return {
        "words": " ".join(words),
        "weights": [game.weight.get(word, 0) for word in words],
        "reserve": "".join("1" if word in game.reserve_set else "0" for word in words),
    }


def _plays(own: Game, built_in: Game) -> bool:
    """Whether a tree's game is a built-in one, in any mode."""
    return own.answers == built_in.answers and replace(own, mode=Mode.NORMAL) == built_in


def _score_of(verdict: Verdict) -> Score:
    return Score.of(verdict.lost_share, verdict.played(), USUAL_PRICE)


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
