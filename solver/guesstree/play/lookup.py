"""Look a move up in the best tree at hand."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial

from guesstree.engine.score import Analysis, Score
from guesstree.errors import BadInput, GuesstreeError
from guesstree.play.setup import Setup
from guesstree.rules.boards import AnyPosition
from guesstree.rules.moves import Moves, follow
from guesstree.rules.position import Position
from guesstree.rules.symmetry import open_alike
from guesstree.trees.referee import verify
from guesstree.trees.replay import replay
from guesstree.trees.shelf import Shelved, shelf
from guesstree.trees.store import Header, Stored, shared_tree
from guesstree.trees.tree import Proof, Tree

_PROOFS_BEST_FIRST = [Proof.FULL, Proof.OPENER, Proof.NONE]
#: With more answers than these, a player's move cannot prove an opener.
_MANY_ANSWERS = 1200


class Lookup:
    """The trees that suit some options, each read when a game first needs it."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._load = cache(partial(shared_tree, game=setup.whole_game))
        self._price = setup.loss_cost - setup.game.max_guesses
        if setup.stored and setup.opening not in ((), setup.stored.tree.opening):
            opening = setup.game.alphabet.capitals(",".join(setup.stored.tree.opening))
            raise BadInput(
                f"the tree opens with {opening}.",
                "Leave out {opener}, or use another tree.",
                option="opener",
            )

    def analyse(self, position: Position) -> Analysis | None:
        """Return the move of the best tree that has this position, if any has."""
        if found := self._find(position):
            return self._analysis(*found, position)
        tree = self._to_open_with(position)
        return Analysis(tree.opener, tree.strategy) if tree else None

    def guess(self, position: Position) -> str | None:
        """Return the guess of `analyse`, without the work of its figures."""
        if found := self._find(position):
            return found[1]["guess"]
        tree = self._to_open_with(position)
        return tree.opener if tree else None

    def best_play(self, position: Position) -> Analysis | None:
        """Return a tree's move if it is proved, or is the best opener that is known."""
        is_whole = position.game is self._setup.whole_game
        found = self._find(position) if is_whole or not position.clues else None
        if found and is_whole:
            move = self._analysis(*found, position)
            if move.proved:
                return move
        if not is_beyond_search(position):
            return None
        tree = found[0].tree if found and found[0].tree.proof == Proof.FULL else None
        if tree := tree or self._shipped_for(position):
            return Analysis(tree.opener, tree.strategy, self.opener_score(tree.opener))
        return None

    def opener_score(self, opener: str) -> Score | None:
        """Return the score of an opener with the best play after it, if some tree proves that."""
        setup = self._setup
        if setup.game is not setup.whole_game:
            return None
        trees = [setup.stored] if setup.stored else []
        is_alike = partial(open_alike, setup.game, opener)
        trees += [self._load(tree.path) for tree in self._at_hand if is_alike(tree.header.opener)]
        for stored in trees:
            header = stored.header
            if (
                is_alike(header.opener)
                and not header.followers
                and self._is_proved_for_mover(header)
            ):
                return self._score_at_start(stored)
        return None

    def _find(self, position: Position) -> tuple[Stored, Moves] | None:
        """Return the best tree whose move stands in this position, with its moves from there."""
        if position.game is not self._setup.game:
            return None
        for stored in self._trees_for(position):
            moves = follow(stored.tree.moves, position.clues)
            if moves and self._stands(moves, position):
                return stored, moves
        return None

    def _stands(self, moves: Moves, position: Position) -> bool:
        setup = self._setup
        if _throws_the_game(moves, position):
            return False
        if position.game is setup.whole_game:
            return True
        # The tree was built for other weights. Only its opener is beyond a live search.
        is_wanted = (setup.stored or not position.clues) and not setup.options.names_strategy
        return bool(is_wanted) and _makes_sense(moves, position)

    def _analysis(self, stored: Stored, moves: Moves, position: Position) -> Analysis:
        (tree, header), game = stored, position.game
        if game is not self._setup.whole_game:
            score = replace(self._replayed(moves, position), estimated=True)
            return Analysis(moves["guess"], tree.strategy, score)
        if position.clues:
            score = self._replayed(moves, position)
            claimed = position.turns_left > 0 and not game.rest_of(tree.opening, position.clues)
        else:
            score, claimed = self._score_at_start(stored), tree.proof == Proof.FULL
        proved = self._is_proved_for_mover(header) or (
            self._is_proved_for_all_words(header) and self._no_loss_could_pay(position, score)
        )
        return Analysis(moves["guess"], tree.strategy, score, claimed and proved)

    def _to_open_with(self, position: Position) -> Tree | None:
        """Return the tree that lends its opener to a search that has no tree of its own."""
        setup = self._setup
        is_free = setup.mover.makes_do and not (setup.opening or setup.stored)
        return self._shipped_for(position) if is_free and is_beyond_search(position) else None

    def _shipped_for(self, start: Position) -> Tree | None:
        """Return the best shipped tree, if its opener suits the answers that are left."""
        if self._best_shipped is None:
            return None
        tree = self._load(self._best_shipped.path).tree
        suits = start.game is self._setup.whole_game or _makes_sense(tree.moves, start)
        return tree if suits else None

    def _replayed(self, moves: Moves, position: Position) -> Score:
        weight, turns = position.game.weight, max(0, position.turns_left)
        lengths = {answer: len(path) for answer, path in replay(moves, position).items()}
        played = sum(weight[answer] * min(length, turns) for answer, length in lengths.items())
        lost = sum(weight[answer] for answer, length in lengths.items() if length > turns)
        return Score.of(lost / position.weight, played / position.weight, self._price)

    def _score_at_start(self, stored: Stored) -> Score:
        """Return a whole tree's score: from its header, or for an older file from the referee."""
        if (score := self._score_in(stored.header)) is None:
            verdict = verify(stored.tree)
            score = Score.of(verdict.lost_share, verdict.played(), self._price)
        return score

    def _score_in(self, header: Header) -> Score | None:
        played = header.mean if header.lost_share == 0 else header.played
        if header.lost_share is None or played is None:
            return None
        return Score.of(header.lost_share, played, self._price)

    def _is_proved_for_all_words(self, header: Header) -> bool:
        """Whether a tree claims a proof. An earlier release's `search` left rare words out."""
        is_partial = header.strategy == "search" and self._setup.whole_game.has_rare_words
        return header.proof != Proof.NONE and not is_partial

    def _is_proved_for_mover(self, header: Header) -> bool:
        """Whether a tree's proof is for the player's loss cost.

        A tree that is the best and loses no game stays the best however much dearer a loss gets.
        """
        mover = self._setup.mover
        if not (mover.proves and self._is_proved_for_all_words(header)):
            return False
        own, its = mover.loss_cost or math.inf, header.settings.get("loss_cost", math.inf)
        allows_no_loss = header.strategy == "optimal" and its == math.inf
        if header.lost_share == 0 or allows_no_loss:
            return its <= own
        return its == own and mover.loss_cost is not None

    def _no_loss_could_pay(self, position: Position, score: Score) -> bool:
        """Whether this score, the best with no game lost, beats any play that loses one.

        Such a play at best hits the likeliest word now, loses the least likely, and hits each of
        the others on the next turn.
        """
        weights = [position.game.weight[word] for word in position.candidates]
        loss = min(weights) * (position.turns_left + self._price - 2)
        least = 2 + (loss - max(weights)) / position.weight
        return self._setup.mover.proves and not score.lost and score.value <= least

    @cached_property
    def _at_hand(self) -> list[Shelved]:
        digest = self._setup.whole_game.digest
        return [tree for tree in shelf(self._setup.options.config) if tree.header.game == digest]

    @cached_property
    def _best_shipped(self) -> Shelved | None:
        return min((t for t in self._at_hand if t.shipped), key=self._standing, default=None)

    @cached_property
    def _suitable(self) -> list[Shelved]:
        """The trees to play from. If no strategy is named, only the best shipped tree is one."""
        mover = self._setup.mover
        if not self._setup.options.names_strategy:
            return [t for t in self._at_hand if t is self._best_shipped or not t.shipped]
        return [
            tree
            for tree in self._at_hand
            if (tree.header.strategy, tree.header.settings) == (mover.name, mover.settings)
            or self._is_proved_for_mover(tree.header)
        ]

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
        """Return a key that puts the best tree first, and a damaged one last."""
        score = self._score_in(tree.header)
        with suppress(GuesstreeError):
            score = score or self._score_at_start(self._load(tree.path))
        return score or Score(math.inf), _PROOFS_BEST_FIRST.index(Proof(tree.header.proof))

    def _may_open(self, header: Header) -> bool:
        """Whether a tree may supply the opener. A named strategy must have picked it itself.

        A search with a limit on its work could not pick a better one than that of a proved tree.
        """
        chosen = not header.opener_given and header.proof != Proof.OPENER
        is_bounded = self._setup.mover.makes_do and header.proof != Proof.NONE
        return chosen or is_bounded or not self._setup.options.names_strategy


def is_beyond_search(position: AnyPosition) -> bool:
    """Whether this is the start of a game that is too large for a live search to prove."""
    return not position.clues and len(position.candidates) > _MANY_ANSWERS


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
