"""Telling a player that a tree of theirs was prepared for an earlier edition of `likely`."""

from collections.abc import Iterator
from contextlib import suppress

from guesstree.errors import BadInput
from guesstree.lists.builtin import builtin_list
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode
from guesstree.setup.options import as_flags
from guesstree.trees.shelf import shelf
from guesstree.trees.store import load_tree
from guesstree.trees.tree import Tree


def renewal(name: str, tree: Tree) -> str | None:
    """What to tell them, unless the tree is on another list or on today's."""
    game = tree.game
    with suppress(BadInput):  # nothing is built in at this length
        likely = builtin_list("likely", game.length)
        today = zip(likely.words, likely.weights or (), strict=False)
        akin = game.reserve and 2 * len(game.weight.keys() & likely.words) > len(likely.words)
        if akin and game.scale == 1 and not game.weight.items() <= set(today):
            options = {"opener": ",".join(tree.opening), "answers": "likely"}
            options |= {"mode": game.mode.value} if game.mode != Mode.NORMAL else {}
            options |= {"max_guesses": str(game.max_guesses)} if game.max_guesses != 6 else {}
            return (
                f"the tree {name} is for an earlier edition of `likely`. It still opens with "
                f"--tree; to renew it, run `guesstree prepare {as_flags(options)}`."
            )
    return None


def renewals(game: Game) -> Iterator[str]:
    """For the saved trees that `prepare` made for this game, and has not made again."""
    saved = [tree for tree in shelf() if not tree.shipped]
    renewed = {tree.header.opening for tree in saved if tree.header.game == game.digest}
    for name, path, header, _ in saved:
        named_so = {"likely", game.mode.value} <= set(name.split("-"))
        if named_so and len(header.opener) == game.length and header.opening not in renewed:
            with suppress(BadInput):
                yield from filter(None, [renewal(name, load_tree(path).tree)])
