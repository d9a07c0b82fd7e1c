"""Looking a move up in the best tree at hand."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from guesstree.errors import BadInput, GuesstreeError
from guesstree.rules.moves import Moves, follow
from guesstree.rules.position import Position
from guesstree.setup.resolve import Setup
from guesstree.trees.referee import mean_guesses, verify
from guesstree.trees.shelf import Shelved, shelf
from guesstree.trees.store import Header, Stored, load_tree
from guesstree.trees.tree import Proof, Tree

_PROOFS_BEST_FIRST = [Proof.FULL, Proof.OPENER, Proof.NONE]


class Lookup:
    """The trees that suit some options, each read when a game first needs it."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._load, self._lost_share = cache(load_tree), cache(_lost_share)
        self._suitable: list[Shelved] = []
        if setup.stored is None:
            self._suitable = self._suitable_of(shelf(setup.options.config))
        elif setup.opener not in (None, setup.stored.tree.opener):
            opener = setup.game.alphabet.capitals(setup.stored.tree.opener)
            raise BadInput(
                f"the tree {setup.options.tree} opens with {opener}. "
                "Leave out --opener, or use another tree."
            )

    def move(self, position: Position) -> tuple[str, float, Tree] | None:
        """The move, the mean guesses still to play, and their tree; None off the trees."""
        found = self._tree_for(position)
        if found is None or position.game is not self._setup.game:
            return None
        tree, header = found
        moves = follow(tree.moves, position.clues)
        if moves is None or _throws_the_game(moves, position):
            return None
        if position.game is not self._setup.whole_game:
            # With answers taken out, the tree's moves are no longer the named strategy's own.
            if self._setup.options.strategy or not _makes_sense(moves, position):
                return None
        elif not position.clues:
            return tree.opener, header.mean, tree
        return moves["guess"], mean_guesses(moves, position), tree

    def _suitable_of(self, trees: list[Shelved]) -> list[Shelved]:
        """Unless a strategy is named, the only shipped tree that counts is the best."""
        options = self._setup.options
        trees = [tree for tree in trees if tree.header.game == self._setup.whole_game.digest]
        if options.strategy is None:
            shipped = [tree for tree in trees if tree.shipped]
            best = min(shipped, key=self._merit, default=None)
            return [tree for tree in trees if tree is best or not tree.shipped]
        named = options.strategy_or(options.strategy)
        made_by = (named.name, named.settings)
        return [tree for tree in trees if (tree.header.strategy, tree.header.settings) == made_by]

    def _tree_for(self, position: Position) -> Stored | None:
        if self._setup.stored:
            return self._setup.stored
        opener = position.clues[0].guess if position.clues else self._setup.opener
        rivals = [
            tree
            for tree in self._suitable
            if (tree.header.opener == opener if opener else self._may_open(tree.header))
        ]
        if len(rivals) > 1:
            rivals.sort(key=self._merit)
        return self._load(rivals[0].path) if rivals else None

    def _merit(self, tree: Shelved) -> tuple[float, float, int]:
        """Less is better: the games lost come before the mean."""
        header = tree.header
        lost = self._lost_share(tree.path) if header.lost_share is None else header.lost_share
        return lost, header.mean, _PROOFS_BEST_FIRST.index(Proof(header.proof))

    def _may_open(self, header: Header) -> bool:
        """A named strategy picks its own opener."""
        chosen = not header.opener_given and header.proof != Proof.OPENER
        return chosen or self._setup.options.strategy is None


def _lost_share(path: Path) -> float:
    """For a tree whose header does not say. A damaged one loses every game."""
    with suppress(GuesstreeError):
        return verify(load_tree(path).tree).lost_share
    return 1


def _throws_the_game(moves: Moves, position: Position) -> bool:
    """Whether this is the last guess, and not the likeliest. An imported or older tree may err."""
    if position.turns_left != 1:
        return False
    weights = {word: position.game.weight[word] for word in position.candidates}
    return weights.get(moves["guess"], 0) < max(weights.values())


def _makes_sense(moves: Moves, position: Position) -> bool:
    """Whether a move that was chosen for more candidates still suits those that are left."""
    guess, candidates = moves["guess"], position.candidates

    def groups(word: str) -> int:
        return len(position.split(word))

    if len(candidates) <= 2:
        return guess in candidates and position.game.weight[guess] * 2 >= position.weight
    if len(candidates) <= 20 and any(groups(word) == len(candidates) for word in candidates):
        return guess in candidates and groups(guess) == len(candidates)
    return groups(guess) > 1
