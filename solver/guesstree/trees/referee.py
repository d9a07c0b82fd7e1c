"""The referee replays every answer through a tree, with the plain scorer and the plain rules.

Every figure that is printed about a tree comes from here.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from guesstree.errors import counted
from guesstree.reply import Reply
from guesstree.rules.clues import Clues
from guesstree.rules.position import Position
from guesstree.trees.replay import FaultyTree, Paths, replay, total_of
from guesstree.trees.tree import Proof, Tree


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
    """The proof that the tree claims."""
    shares: dict[int, float]
    """The share of the games that take each number of guesses, by weight."""

    def played(self) -> float:
        """Return the mean guesses by weight, where a game stops at the limit."""
        limit = self.max_guesses
        return self.mean - sum(share * max(0, n - limit) for n, share in self.shares.items())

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


def verify(tree: Tree) -> Verdict:
    """Replay every answer. Losing a game is no fault, unless a proof rules that out."""
    return examine(tree)[0]


def examine(tree: Tree) -> tuple[Verdict, Paths]:
    """Return the verdict of `verify`, and the games behind it."""
    game, start = tree.game, Position.of(tree.game)
    paths = replay(tree.moves, start, partial(_check, tree))
    distribution = Counter(map(len, paths.values()))
    lost = [answer for answer, path in paths.items() if len(path) > game.max_guesses]
    if lost and tree.proof != Proof.NONE and not tree.may_lose:
        raise FaultyTree(f"it claims a proof, yet takes over {counted(game.max_guesses, 'guess')}")
    total, weights = total_of(paths, start), Counter[int]()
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
    """Return what is wrong with a move by the lists, the fixed opening or the reserve's rule."""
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
        return (
            "is too obscure to play, unless it could be the answer and no common word is likelier"
        )
    return None
