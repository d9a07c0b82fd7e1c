"""Take one step through a tree: find its move, and where each pattern leads."""

from guesstree.errors import NoResult
from guesstree.reply import Reply
from guesstree.rules.clues import Clues
from guesstree.rules.moves import follow
from guesstree.rules.position import Position
from guesstree.trees.replay import replay, total_of
from guesstree.trees.tree import Tree


class Branch(Reply):
    pattern: str
    remaining: int
    guess: str | None
    """The next move. Null for the win."""
    worst: int
    """The most guesses that a game down this branch takes, from the start."""


class Branches(Reply):
    guess: str
    remaining: int
    expected: float
    branches: list[Branch]


def branches_after(tree: Tree, clues: Clues) -> Branches:
    """Return the move and its branches, largest first, or raise NoResult off the tree."""
    moves, position = follow(tree.moves, clues), Position.of(tree.game, clues)
    if moves is None or not position.candidates:
        raise NoResult(
            f"the tree has no branch for {' '.join(map(str, clues))}. "
            f"Start from {tree.game.alphabet.capitals(tree.opener)} and follow its moves."
        )
    paths = replay(moves, position)
    branches = [
        Branch(
            pattern=clue.spelled,
            remaining=len(after.candidates),
            guess=None if clue.wins else moves["then"][clue.spelled]["guess"],
            worst=len(clues) + max(len(paths[answer]) for answer in after.candidates),
        )
        for clue, after in position.split(moves["guess"]).items()
    ]
    branches.sort(key=lambda branch: (-branch.remaining, branch.pattern))
    expected = total_of(paths, position) / position.weight
    return Branches(moves["guess"], len(position.candidates), expected, branches)
