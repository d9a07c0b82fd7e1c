"""Look a move up in the best tree at hand."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from guesstree.engine.score import Analysis, Score
from guesstree.engine.strategies import SEARCH
from guesstree.errors import BadInput, GuesstreeError
from guesstree.play.setup import Setup
from guesstree.rules.moves import Moves, follow
from guesstree.rules.position import Position
from guesstree.trees.referee import verify
from guesstree.trees.replay import replay
from guesstree.trees.shelf import Shelved, shelf
from guesstree.trees.store import Header, Stored, shared_tree
from guesstree.trees.tree import Proof

_PROOFS_BEST_FIRST = [Proof.FULL, Proof.OPENER, Proof.NONE]


class Lookup:
    """The trees that suit some options, each read when a game first needs it."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._load, self._lost_share = cache(shared_tree), cache(_lost_share)
        if setup.stored and setup.opening not in ((), setup.stored.tree.opening):
            opening = setup.game.alphabet.capitals(",".join(setup.stored.tree.opening))
            raise BadInput(
                f"the tree opens with {opening}.",
                "Leave out {opener}, or use another tree.",
                option="opener",
            )

    def analyse(self, position: Position) -> Analysis | None:
        """Return the move of the best tree that has this position, if any has."""
        if position.game is not self._setup.game:
            return None
        found = (self._move_in(stored, position) for stored in self._trees_for(position))
        return next(filter(None, found), None)

    def proven(self, position: Position) -> dict[str, Moves]:
        """Return, by guess, the moves of the trees that are proved to play safest from here."""
        if position.game is not self._setup.whole_game:
            return {}
        trees = [self._setup.stored] if self._setup.stored else []
        trees += [self._load(t.path) for t in self._at_hand if _is_safest(t.header, position)]
        sound = (tree for tree, header in trees if _is_safest(header, position))
        branches = filter(None, (follow(tree.moves, position.clues) for tree in sound))
        return {moves["guess"]: moves for moves in branches}

    @property
    def has_best_opener(self) -> bool:
        """Whether a tree has the best opener, or for a built-in game the best one known."""
        given = [self._setup.stored.header] if self._setup.stored else []
        headers = given + [tree.header for tree in self._at_hand]
        shipped = any(tree.shipped for tree in self._at_hand)
        return shipped or any(header.proof == Proof.FULL for header in headers)

    def _move_in(self, stored: Stored, position: Position) -> Analysis | None:
        (tree, header), game = stored, position.game
        moves = follow(tree.moves, position.clues)
        if moves is None or _throws_the_game(moves, position):
            return None
        if game is not self._setup.whole_game:
            # The tree was built for other weights. Only its opener is beyond a live search.
            stands = self._setup.stored or not position.clues
            if self._setup.options.names_strategy or not (stands and _makes_sense(moves, position)):
                return None
        elif not position.clues:
            lost = verify(tree).lost_share if header.lost_share is None else header.lost_share
            score = Score(lost, header.mean)
            return Analysis(tree.opener, tree.strategy, score, tree.proof == Proof.FULL)
        lengths = {answer: len(path) for answer, path in replay(moves, position).items()}
        total = sum(game.weight[answer] * length for answer, length in lengths.items())
        lost = sum(game.weight[a] for a, length in lengths.items() if length > position.turns_left)
        searched = position.turns_left > 0 and not game.rest_of(tree.opening, position.clues)
        proved = searched and tree.proof != Proof.NONE and game is self._setup.whole_game
        score = Score(lost / position.weight, total / position.weight)
        return Analysis(moves["guess"], tree.strategy, score, proved)

    @cached_property
    def _at_hand(self) -> list[Shelved]:
        digest = self._setup.whole_game.digest
        return [tree for tree in shelf(self._setup.options.config) if tree.header.game == digest]

    @cached_property
    def _suitable(self) -> list[Shelved]:
        """The trees to play from. If no strategy is named, only the best shipped tree is one."""
        options, trees = self._setup.options, self._at_hand
        if not options.names_strategy:
            shipped = [tree for tree in trees if tree.shipped]
            best = min(shipped, key=self._standing, default=None)
            return [tree for tree in trees if tree is best or not tree.shipped]
        named = options.strategy_or("optimal")
        return [t for t in trees if named.plays_as(t.header.strategy, t.header.settings)]

    def _trees_for(self, position: Position) -> Iterator[Stored]:
        """Return the trees whose opening is the game's, best first."""
        if self._setup.stored:
            return iter([self._setup.stored])
        played, opening = tuple(clue.guess for clue in position.clues), self._setup.opening

        def suits(header: Header) -> bool:
            if position.game.rest_of(opening, position.clues):
                return header.opening == opening
            if not played:
                return not header.followers and self._may_open(header)
            return header.opening in (played[: len(header.opening)], opening)

        rivals = [tree for tree in self._suitable if suits(tree.header)]
        if len(rivals) > 1:
            rivals.sort(key=self._standing)
        return (self._load(tree.path) for tree in rivals)

    def _standing(self, tree: Shelved) -> tuple[Score, int]:
        """Return a key that puts the best tree first."""
        header = tree.header
        lost = self._lost_share(tree.path) if header.lost_share is None else header.lost_share
        return Score(lost, header.mean), _PROOFS_BEST_FIRST.index(Proof(header.proof))

    def _may_open(self, header: Header) -> bool:
        """Whether a tree may supply the opener. A named strategy must have picked it itself."""
        chosen = not header.opener_given and header.proof != Proof.OPENER
        return chosen or not self._setup.options.names_strategy


def _lost_share(path: Path) -> float:
    """Return the share of games that a tree loses, by replaying it. A damaged one loses all."""
    with suppress(GuesstreeError):
        return verify(shared_tree(path).tree).lost_share
    return 1


def _is_safest(header: Header, position: Position) -> bool:
    """Whether the tree claims the safest play after its opener, and the game began with that."""
    on_its_way = not position.clues or position.clues[0].guess == header.opener
    proved = header.proof != Proof.NONE and not header.followers
    return on_its_way and proved and SEARCH.plays_as(header.strategy, header.settings)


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
