"""Play stored moves against every candidate, with the plain scorer and the plain rules."""

from collections.abc import Callable, Sequence

from guesstree.errors import NoResult
from guesstree.rules.clues import Clues, groups_of
from guesstree.rules.moves import Moves
from guesstree.rules.position import Position

#: For each answer, the guesses that find it. The last is the answer itself.
Paths = dict[str, tuple[str, ...]]
#: A function of a move, the clues before it and the candidates that returns any fault of the move.
Check = Callable[[str, Clues, Sequence[str]], str | None]


class FaultyTree(NoResult):
    """A tree that fails its check."""

    def __init__(self, reason: str, clues: Clues = ()) -> None:
        where = f"after {' '.join(map(str, clues))}, " if clues else ""
        #: What is wrong, and where.
        self.finding = where + reason
        super().__init__(f"the tree fails its check: {self.finding}. Build or import it again.")
        #: The clues that lead to the fault.
        self.clues = clues


def replay(moves: Moves, position: Position, check: Check | None = None) -> Paths:
    """Play `moves` against each candidate of the position. Raises FaultyTree on a wrong move."""
    game, shown = position.game, position.game.alphabet.capitals
    paths: Paths = {}
    waiting: list[tuple[Moves, Clues, Sequence[str]]] = [
        (moves, position.clues, position.candidates)
    ]
    while waiting:
        moves, clues, candidates = waiting.pop()
        guess = moves["guess"]
        if check and (fault := check(guess, clues, candidates)):
            raise FaultyTree(f"{shown(guess)} {fault}", clues)
        if rule := game.why_illegal(guess, clues):
            raise FaultyTree(f"{shown(guess)} is illegal in {game.mode} mode: {rule}", clues)
        for clue, group in groups_of(guess, candidates, game.alphabet, game.feedback).items():
            if clue.wins:
                paths[guess] = (*(earlier.guess for earlier in clues[len(position.clues) :]), guess)
            elif branch := moves.get("then", {}).get(clue.spelled):
                waiting.append((branch, (*clues, clue), group))
            else:
                raise FaultyTree(f"there is no move for {shown(group[0])}", (*clues, clue))
    return dict(sorted(paths.items()))


def total_of(paths: Paths, position: Position) -> int:
    """Return the guesses of these games, summed by weight."""
    return sum(position.game.weight[answer] * len(path) for answer, path in paths.items())
