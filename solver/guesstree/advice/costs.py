"""What a guess costs against perfect play: read off a proven tree, or else searched for."""

from guesstree.advice.advisor import Advisor
from guesstree.errors import Note
from guesstree.planning.planner import planner_in
from guesstree.planning.strategies import OPTIMAL
from guesstree.rules.moves import follow
from guesstree.rules.position import Position
from guesstree.search.limits import NoTree
from guesstree.trees.referee import mean_guesses
from guesstree.trees.shelf import shelf
from guesstree.trees.store import load_tree
from guesstree.trees.tree import Proof

_MANY = 300  # candidates from which a search can keep a player waiting


class PerfectPlay:
    def __init__(self, advisor: Advisor, note: Note) -> None:
        self._game, self._note = advisor.game, note
        at_hand = [
            (load_tree(path).tree, shipped)
            for _, path, header, shipped in shelf(advisor.setup.options.config)
            if header.game == advisor.game.digest and header.proof != Proof.NONE
        ]
        if (given := advisor.setup.stored) and given.tree.game == advisor.game:
            at_hand.append((given.tree, False))
        at_hand = [(tree, shipped) for tree, shipped in at_hand if tree.claims_least_total]
        #: Each plays perfectly after its opener.
        self._trees = [tree for tree, _ in at_hand]
        #: Whether the best opener, or for a built-in game the best one known, is among them.
        self._has_best = any(shipped or tree.proof == Proof.FULL for tree, shipped in at_hand)

    def cost(self, position: Position, guess: str) -> float | None:
        """The mean guesses that `guess` gives away; None if no win is sure after it."""
        proven = self._proven(position)
        best = min(proven.values()) if proven and (position.clues or self._has_best) else None
        own = proven.get(guess)
        if own is None or best is None:
            if len(position.candidates) >= _MANY:
                self._note(
                    f"searching {len(position.candidates):,} words for the cost of "
                    f"{self._game.alphabet.capitals(guess)}, which may take minutes."
                )
            if position.turns_left <= 1:
                return 0.0 if (position.turns_left, position.candidates) == (1, (guess,)) else None
            planner = planner_in(position, OPTIMAL, [guess])
            try:
                own = own or planner.move([guess]).expected
                best = best or planner.move().expected
            except NoTree:
                return None
        return None if own is None or best is None else max(0.0, round(own - best, 9))

    def _proven(self, position: Position) -> dict[str, float]:
        """The trees' moves in this position, each with the mean guesses still to play."""
        trees = self._trees if position.game is self._game else []
        branches = filter(None, (follow(tree.moves, position.clues) for tree in trees))
        return {moves["guess"]: mean_guesses(moves, position) for moves in branches}
