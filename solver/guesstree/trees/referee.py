"""The referee replays every answer through a tree, with the plain scorer and the plain rules.

Every figure that is printed about a tree comes from here.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from guesstree.errors import NoResult, counted
from guesstree.reply import Reply
from guesstree.rules.clues import Clues, groups_of
from guesstree.rules.moves import Moves
from guesstree.rules.position import Position
from guesstree.trees.tree import Proof, Tree

#: For each answer, the guesses that find it. The last is the answer itself.
Paths = dict[str, tuple[str, ...]]
#: Given a move, the clues before it and the candidates, says what is wrong with it, if anything.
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


class Verdict(Reply):
    """How a tree plays."""

    IN_JSON = {"tree": None}

    tree: Tree
    opener: str
    answers: int
    total: float
    mean: float
    worst: int
    lost: int
    """The answers that take more guesses than the game allows."""
    lost_share: float
    """The share of the games that are lost, by weight."""
    distribution: dict[int, int]
    """How many answers take each number of guesses."""
    proof: Proof
    """What the tree claims."""
    shares: dict[int, float]
    """The share of the games that take each number of guesses, by weight."""

    @property
    def opening(self) -> tuple[str, ...]:
        """The opener, and any fixed words after it."""
        return self.tree.opening

    @property
    def max_guesses(self) -> int:
        return self.tree.game.max_guesses

    @property
    def weighted(self) -> bool:
        """Whether `total`, `mean` and `lost_share` are by weight. The rest count answers."""
        return self.tree.game.weights is not None


class NamedVerdict(Verdict):
    name: str

    @property
    def strategy(self) -> str:
        return self.tree.strategy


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
        for clue, group in groups_of(guess, candidates, game.alphabet).items():
            if clue.wins:
                paths[guess] = (*(earlier.guess for earlier in clues[len(position.clues) :]), guess)
            elif branch := moves.get("then", {}).get(clue.spelled):
                waiting.append((branch, (*clues, clue), group))
            else:
                raise FaultyTree(f"there is no move for {shown(group[0])}", (*clues, clue))
    return dict(sorted(paths.items()))


def total_of(moves: Moves, position: Position) -> int:
    """The guesses that `moves` still takes from this position, summed over its candidates."""
    return _total(replay(moves, position), position)


def mean_guesses(moves: Moves, position: Position) -> float:
    return total_of(moves, position) / position.weight


def verify(tree: Tree) -> Verdict:
    """Replay every answer. Losing a game is no fault, unless a proof rules that out."""
    return examine(tree)[0]


def examine(tree: Tree) -> tuple[Verdict, Paths]:
    """The verdict of `verify`, and the games behind it."""
    game, start = tree.game, Position.of(tree.game)
    paths = replay(tree.moves, start, partial(_check, tree))
    distribution = Counter(map(len, paths.values()))
    lost = [answer for answer, path in paths.items() if len(path) > game.max_guesses]
    if lost and tree.proof != Proof.NONE and not tree.may_lose:
        raise FaultyTree(f"it claims a proof, yet takes over {counted(game.max_guesses, 'guess')}")
    total, weights = _total(paths, start), Counter[int]()
    for answer, path in paths.items():
        weights[len(path)] += game.weight[answer]
    verdict = Verdict(
        tree=tree,
        opener=tree.opener,
        answers=len(paths),
        total=game.in_units(total),
        mean=total / start.weight,
        worst=max(distribution),
        lost=len(lost),
        lost_share=sum(map(game.weight.__getitem__, lost)) / start.weight,
        distribution=dict(sorted(distribution.items())),
        proof=tree.proof,
        shares={guesses: weights[guesses] / start.weight for guesses in sorted(weights)},
    )
    return verdict, paths


def _check(tree: Tree, guess: str, clues: Clues, candidates: Sequence[str]) -> str | None:
    """What is wrong with a move by the lists, the tree's fixed opening or the reserve's rule."""
    game = tree.game
    fixed = game.rest_of(tree.opening, clues) if tree.opener_given or tree.followers else ()
    if fixed and guess != fixed[0]:
        return f"is played where the opening has {game.alphabet.capitals(fixed[0])}"
    if fixed and tree.strategy != "imported":  # a player's own word may be any at all
        return None
    if guess not in game.guess_set:
        return "is not among the guesses"
    held = guess in game.reserve_set and not (
        guess in candidates and game.commonest_first(candidates)[0] in game.reserve_set
    )
    # The reserve is a rule for our own advice, which other people's strategies need not know.
    if held and (tree.proof != Proof.NONE or tree.strategy not in ("imported", "custom")):
        return "is in reserve, so it must be a candidate, and the likeliest must be in reserve too"
    return None


def _total(paths: Paths, position: Position) -> int:
    return sum(position.game.weight[answer] * len(path) for answer, path in paths.items())
