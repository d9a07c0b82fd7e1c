"""Looking a move up in the best tree at hand."""

from pathlib import Path

from guesstree.advice.options import Setup
from guesstree.errors import BadInput
from guesstree.rules.game import Position
from guesstree.rules.moves import Moves, follow
from guesstree.rules.patterns import score
from guesstree.rules.words import capitals
from guesstree.trees.referee import mean_guesses
from guesstree.trees.shelf import Shelved, shelf
from guesstree.trees.store import Header, load_tree
from guesstree.trees.tree import Proof, Tree

_PROOFS_BEST_FIRST = [Proof.FULL, Proof.OPENER, Proof.NONE]


class Lookup:
    """The trees that suit some options, each read when a game first needs it."""

    def __init__(self, setup: Setup, saved_trees: bool = True) -> None:
        self._setup = setup
        self._loaded: dict[Path, tuple[Tree, Header]] = {}
        self._suitable: list[Shelved] = []
        if setup.tree is None:
            self._suitable = self._suitable_of(shelf(saved_trees))
        elif setup.opener not in (None, setup.tree[0].opener):
            opener = capitals(setup.tree[0].opener, setup.game.dotless)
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
        if moves is None:
            return None
        if position.game is not self._setup.whole_game:
            # With answers taken out, the tree's moves are no longer the named strategy's own.
            if self._setup.options.strategy or not _makes_sense(moves, position):
                return None
        elif not position.clues:
            return tree.opener, header.mean, tree
        return moves["guess"], mean_guesses(moves, position), tree

    def _suitable_of(self, trees: list[Shelved]) -> list[Shelved]:
        """Best first. Unless a strategy is named, the only shipped tree that counts is the best."""
        options = self._setup.options
        trees = [tree for tree in trees if tree.header.game == self._setup.whole_game.digest]
        trees.sort(key=lambda t: (t.header.mean, _PROOFS_BEST_FIRST.index(Proof(t.header.proof))))
        if options.strategy is None:
            best_shipped = next((tree for tree in trees if tree.shipped), None)
            return [tree for tree in trees if tree is best_shipped or not tree.shipped]
        return [tree for tree in trees if self._plays_the_strategy(tree.header)]

    def _plays_the_strategy(self, header: Header) -> bool:
        strategy = self._setup.options.strategy_or(header.strategy)
        if strategy.name == "optimal" and header.proof == Proof.NONE:
            return False
        return (header.strategy, header.settings) == (strategy.name, strategy.settings)

    def _tree_for(self, position: Position) -> tuple[Tree, Header] | None:
        if self._setup.tree:
            return self._setup.tree
        opener = position.clues[0].guess if position.clues else self._setup.opener
        for _, path, header, _ in self._suitable:
            if header.opener == opener if opener else self._may_open(header):
                if path not in self._loaded:
                    self._loaded[path] = load_tree(path)
                return self._loaded[path]
        return None

    def _may_open(self, header: Header) -> bool:
        """A named strategy picks its own opener; `optimal` must have proved it."""
        if self._setup.options.strategy is None:
            return True
        return (
            header.proof == Proof.FULL if header.strategy == "optimal" else not header.opener_given
        )


def _makes_sense(moves: Moves, position: Position) -> bool:
    """Whether a move that was chosen for more candidates still suits those that are left."""
    guess, candidates = moves["guess"], position.candidates

    def groups(word: str) -> int:
        return len({score(word, candidate) for candidate in candidates})

    if len(candidates) <= 2:
        return guess in candidates and position.game.weight[guess] * 2 >= position.weight
    if len(candidates) <= 20 and any(groups(word) == len(candidates) for word in candidates):
        return guess in candidates and groups(guess) == len(candidates)
    return groups(guess) > 1
