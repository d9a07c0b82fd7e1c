"""The trees at hand are those that ship with guesstree and those that the user has saved."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from guesstree.errors import BadInput
from guesstree.files import ARTIFACTS, user_folder
from guesstree.trees.store import Header, load_tree, read_header
from guesstree.trees.tree import Tree


class Shelved(NamedTuple):
    name: str
    path: Path
    header: Header
    shipped: bool


def saved_trees_folder() -> Path:
    return user_folder() / "trees"


def shelf(saved_trees: bool = True) -> list[Shelved]:
    """Return the shipped trees, then if wanted the saved ones, each by name."""
    folders = [ARTIFACTS / "trees", *([saved_trees_folder()] if saved_trees else [])]
    return [
        Shelved(path.stem, path, header, shipped=folder is folders[0])
        for folder in folders
        for path in sorted(folder.glob("*.json"), key=lambda path: path.stem)
        if (header := read_header(path))
    ]


def find_tree(name: str | os.PathLike[str]) -> Path:
    """Return the file that a TREE argument means: a path, or else the name of a tree at hand."""
    if os.path.exists(name) and not os.path.isdir(name):  # noqa: PTH110, PTH112 (these never raise)
        return Path(name)
    at_hand = {tree.name: tree.path for tree in reversed(shelf())}
    if os.fspath(name) not in at_hand:
        raise BadInput(
            f"there is no tree {os.fspath(name)}. "
            f"Give a file, or one of: {', '.join(sorted(at_hand))}."
        )
    return at_hand[os.fspath(name)]


def load_named(sources: Sequence[str | os.PathLike[str] | Tree]) -> dict[str, Tree]:
    """Load each tree under a name of its own: its file's stem or, where stems clash, its path.

    A tree in memory goes by the name of its strategy.
    """
    paths = [source.strategy if isinstance(source, Tree) else source for source in sources]
    stems = [Path(path).stem for path in paths]
    trees: dict[str, Tree] = {}
    for place, (source, path, stem) in enumerate(zip(sources, paths, stems, strict=True), 1):
        name = stem if stems.count(stem) == 1 else os.fspath(path)
        tree = source if isinstance(source, Tree) else load_tree(find_tree(source)).tree
        trees[f"{name} #{place}" if name in trees else name] = tree
    return trees
