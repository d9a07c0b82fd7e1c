"""Write the page as static files, with the lists, the trees and the solver that it runs itself."""

import re
from collections.abc import Iterable, Sequence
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
from guesstree.rules.feedback import COLOURS
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode
from guesstree.rules.position import Position
from guesstree.trees.referee import Verdict, verify
from guesstree.trees.store import shared_tree, tree_text
from guesstree.web.bundle import artifacts, engine_files, notices
from guesstree.web.catalogue import Catalogue
from guesstree.web.offer import GameOnOffer, built_in_games, name_trees
from guesstree.web.pieces import Pieces
from guesstree.web.runtime import Runtime, load_runtime
from guesstree.web.site_folder import check_folder, fingerprint, write_site_folder
from guesstree.web.site_page import compact_json, entrances, published_files, scripts

FORMAT = Format("site")

#: SCOWL's terms ask that its notices go with every copy of the lists.
_NOTICE = "SCOWL-NOTICE.txt"
#: The fields of a game on offer that its file repeats.
_RULES = ("length", "mode", "max_guesses", "alphabet", "reading")
#: The artifacts that a move in the usual game reads. They are fetched while Python starts.
_USUAL = re.compile(r"(lists|scowl|trees)/(guesses|likely|words)-5\.")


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
    if runtime_folder and _is_empty(runtime_folder):
        paths = _in_colours(paths, sources)
        note("writing the lighter site, which has only Solve and ranks by entropy.")
        runtime = None
    else:
        runtime = load_runtime(runtime_folder, note)
    files = _Site(Catalogue(paths, built_in=built_in), built_in).files(runtime, note)
    write_site_folder(out, files)
    return list(map(len, files.values()))


def _in_colours(paths: dict[str, Path], sources: Sequence[str]) -> dict[str, Path]:
    """Return the trees that the lighter site can play. Refuse any other that was asked for."""
    rules = {name: shared_tree(path).tree.game.feedback for name, path in paths.items()}
    for name in name_trees(sources, shipped=False):
        if rules[name] is not COLOURS:
            raise BadInput(
                f"the lighter site knows only Wordle's colours, and {name} has {rules[name].name}. "
                "Leave out that tree, or write the whole site."
            )
    return {name: path for name, path in paths.items() if rules[name] is COLOURS}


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
            options["engine"] = {"built_in": self._built_in}
        else:
            options["strategies"] = []
        first = {"options.json": compact_json(options)}
        published = {
            **published_files(is_whole=runtime is not None),
            **self._data,
            "NOTICES.txt": notices(runtime).encode("utf-8-sig"),
        }
        pieces = Pieces()
        pieces.add({"scripts.json": scripts()} | first)
        pieces.add(self._engine(runtime, note) if runtime else {})
        pieces.add(published)
        last = entrances(pieces, is_whole=runtime is not None)
        notice = {_NOTICE: (ARTIFACTS / "lists" / _NOTICE).read_bytes()}
        return notice | pieces.files | published | first | last

    def _games(self) -> dict[str, Any]:
        """Return the `lists` and `trees` on offer, with the files that `solver.js` reads."""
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
            if tree.feedback != COLOURS.name:  # which `solver.js` would take for colours
                trees.append(tree.as_json() | {"of_list": False})
                continue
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
        return self._keep(
            "game.json", compact_json(Format("site-game").stamp | rules | {"lists": lists})
        )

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

    def _engine(self, runtime: Runtime, note: Note) -> dict[str, bytes]:
        """Return the files that the solver starts from, and then those that it reads as need be.

        `contents.json` tells `in_browser.py` where each of the latter goes among its artifacts,
        and what stands in for it until then: nothing, or a tree's header.
        """
        data = artifacts()
        later = {name: (f"artifacts/{name}", "") for name in data}
        trees = []
        for place, tree in enumerate(self._offer.trees):
            name = f"trees/{tree.name}.json" if tree.shipped else f"own-trees/{place}.json"
            file = self._tree_files[tree.name]
            later[name] = file, self._data[file].partition(b"\n")[0].decode()
            trees.append((tree.name, name))
        contents = {"artifacts": later, "trees": trees, "built_in": self._built_in}
        core = engine_files(runtime, note) | {"contents.json": compact_json(contents)}
        sources = self._data | {f"artifacts/{name}": content for name, content in data.items()}
        in_order = (later[name][0] for name in sorted(later, key=lambda n: not _USUAL.search(n)))
        files = {f"engine/{name}": content for name, content in core.items()}
        return files | {path: sources[path] for path in in_order}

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


def _plays(own: Game, built_in: Game) -> bool:
    """Whether a tree's game is a built-in one, in any mode."""
    return own.answers == built_in.answers and replace(own, mode=Mode.NORMAL) == built_in


def _score_of(verdict: Verdict) -> Score:
    return Score.of(verdict.lost_share, verdict.played(), USUAL_PRICE)
