"""One step of a walk through a tree: its move, and where each pattern leads."""

from collections import defaultdict

from guesstree.errors import NoResult
from guesstree.rules.clues import Clues, clue_for
from guesstree.rules.game import Position
from guesstree.rules.moves import follow
from guesstree.rules.words import capitals
from guesstree.trees.referee import mean_guesses, replay
from guesstree.trees.tree import Tree
from guesstree.web.replies import Branch, Branches


def branches_after(tree: Tree, clues: Clues) -> Branches:
    """The largest group comes first. Raises NoResult if the clues leave the tree."""
    moves, position = follow(tree.moves, clues), Position.of(tree.game, clues)
    if moves is None or not position.candidates:
        raise NoResult(
            f"the tree has no branch for {' '.join(map(str, clues))}. "
            f"Start from {capitals(tree.opener, tree.game.dotless)} and follow its moves."
        )
    groups = defaultdict(list)
    for answer, path in replay(moves, position).items():
        groups[clue_for(moves["guess"], answer).spelled].append(path)
    branches = [
        Branch(
            pattern=pattern,
            remaining=len(paths),
            guess=paths[0][1] if len(paths[0]) > 1 else None,
            worst=len(clues) + max(map(len, paths)),
        )
        for pattern, paths in sorted(groups.items(), key=lambda group: (-len(group[1]), group[0]))
    ]
    return Branches(
        guess=moves["guess"],
        remaining=len(position.candidates),
        expected=mean_guesses(moves, position),
        branches=branches,
    )
