"""An export has a history's games with all that they need, and no path of this machine."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from guesstree.errors import BadInput, GuesstreeError, Note, printable
from guesstree.files import allow_update, is_stream, read_bytes
from guesstree.formats import Format
from guesstree.history.file import MOST_BYTES, History, check_importable, left_out
from guesstree.history.lines import (
    FORGOTTEN,
    FORMAT,
    ForgottenLine,
    GameLine,
    Line,
    ListsLine,
    lines_in,
    new_line,
)
from guesstree.rules.game import digest
from guesstree.trees.shelf import find_tree
from guesstree.trees.store import load_tree, unpacked_game
from guesstree.trees.tree import Proof, Tree

#: The options whose value may be a path.
_FILES = ("answers", "guesses", "accepted", "tree")
#: What a line of lists holds of a tree.
_OF_TREE = ("strategy", "settings", "proof", "opener_given", "followers", "moves")


def is_export(content: bytes) -> bool:
    """Whether a file is a history's, or is empty. Any other may be a log."""
    content = _as_utf_8(content)
    return not content.strip() or any(_stamp(kind) in content for kind in (FORMAT, FORGOTTEN))


def read_export(content: bytes, name: str, note: Note) -> list[Line]:
    """Return the lines of a file that was exported here or by the page."""
    lines = lines_in(_as_utf_8(content))
    check_importable(lines, name)
    for message in left_out(lines):
        note(f"{name}: {message}")
    return list(lines.values())


def export_for(path: Path, history: History) -> History:
    """Return what an export to `path` holds: the history, and whatever only that file has."""
    exported = [
        _without_paths(line)
        for line in _with_trees(history)
        if isinstance(line.content, GameLine | ListsLine)
    ]
    allow_update(path)
    content = (
        read_bytes(path, "history", MOST_BYTES) if path.exists() and not is_stream(path) else b""
    )
    there = list(lines_in(_as_utf_8(content)).values())
    if there and not any(line.content or line.is_from_later_release for line in there):
        raise BadInput(
            f"{printable(str(path))} is not a history file, or all of it is damaged, and an "
            "export would spoil it. Choose another path."
        )
    known = {_gist(line.content) for line in exported if line.content} if there else set()
    others = (line for line in there if not (line.content and _gist(line.content) in known))
    return History([*exported, *map(_without_paths, others)])


def tree_of(game: GameLine, lists: ListsLine) -> Tree | None:
    """Return the tree that a game was played with, if its lists hold it or its file is intact."""
    if own := lists.tree:
        label = own["strategy"], own["settings"], Proof(own["proof"]), own["opener_given"]
        return Tree(unpacked_game(lists.game), own["moves"], *label, tuple(own["followers"]))
    with suppress(GuesstreeError):
        if isinstance(name := game.options.get("tree"), str):
            tree = load_tree(find_tree(name)).tree
            return tree if tree.game.digest == game.digest else None
    return None


def _gist(content: GameLine | ListsLine | ForgottenLine) -> object:
    """Return what a line says. An export keeps a game as it was before it was mended, too."""
    if not isinstance(content, GameLine):
        return content.key
    return content.key, content.date, content.practice, content.answer, *content.clues


def _as_utf_8(content: bytes) -> bytes:
    """Return an export, which an editor or a shell may have turned into UTF-16."""
    encoding = json.detect_encoding(content)
    return content if encoding.startswith("utf-8") else content.decode(encoding, "replace").encode()


def _stamp(kind: Format) -> bytes:
    return f'"{kind.stamp["format"]}"'.encode()


def _file_names(game: GameLine) -> dict[str, str]:
    """Return the options that hold a path, each with the name of its file alone."""
    parts = {name: re.split(r"[/\\]", str(game.options.get(name))) for name in _FILES}
    return {name: own[-1] for name, own in parts.items() if len(own) > 1}


def _without_paths(line: Line) -> Line:
    if isinstance(game := line.content, GameLine) and (names := _file_names(game)):
        return line.changed(options=game.options | names)
    return line


def _with_trees(history: History) -> Iterator[Line]:
    """Yield the lines, where a game that finds its tree by a path gets lists that hold the tree."""
    renamed: dict[tuple[str | None, str], str | None] = {}
    for line in history.lines:
        if not (isinstance(game := line.content, GameLine) and "tree" in _file_names(game)):
            yield line
            continue
        if (pair := (game.lists, game.options["tree"])) not in renamed:
            renamed[pair] = game.lists
            lists = history.lists_of(game)
            if lists and not lists.tree and (tree := tree_of(game, lists)):
                held = {name: getattr(tree, name) for name in _OF_TREE}
                renamed[pair] = digest([lists.lists, json.dumps(held, sort_keys=True)])[:16]
                yield new_line(**lists._asdict() | {"lists": renamed[pair], "tree": held})
        yield line.changed(lists=renamed[pair])
