"""Build a whole tree, for any strategy, and label it with only what was proved."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np

from guesstree.building.branches import grow_branches
from guesstree.building.openers import Decided, OpenerSearch
from guesstree.building.work import Work
from guesstree.engine.engine import planner_for
from guesstree.engine.limit import NO_LIMIT, Limit
from guesstree.engine.memory import check_matrix_fits
from guesstree.engine.planner import Planner
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.score import NEVER, NoTree
from guesstree.engine.strategies import MIXED, OPTIMAL, Strategy, claimed_by
from guesstree.errors import BadInput, NoResult, counted
from guesstree.rules.feedback.matrix import Patterns
from guesstree.rules.game import Game
from guesstree.rules.moves import Moves, new_moves
from guesstree.rules.position import Position
from guesstree.trees.replay import replay
from guesstree.trees.tree import Proof, Tree, check_has_trees

#: The name of a tree that a time limit left partly to one-turn strategies.
UNFINISHED = "unfinished"

#: With more patterns than these, those strategies first try only a sample of the guesses.
_LARGE, _FEW_GUESSES = 100_000_000, 500


def build_tree(
    game: Game,
    strategy: Strategy,
    opening: Sequence[str] = (),
    work: Work | None = None,
    matrix: Patterns | None = None,
    favourite: str | None = None,
) -> Tree:
    """Return the strategy's tree, or raise NoTree if it has none.

    A searching strategy with no `opening` searches for the best opener, and tries any `favourite`
    first. `matrix` has the game's patterns in lexicon order.
    """
    work = work or Work()
    planner = opening_planner(game, strategy, work, opening, matrix)
    # Only a search is cut short, since the one-turn strategies are what fills in for it.
    limit = work.limit_from_now() if strategy.looks_ahead else NO_LIMIT
    if not opening:
        return _best_tree(planner, work, limit, favourite)
    try:
        tree = _tree_from(opening, planner, work, limit, last=True)
    except NoTree:
        raise no_tree(game, ",".join(opening)) from None
    return replace(tree, opener_given=True, followers=tuple(opening[1:]))


def opening_planner(
    game: Game, strategy: Strategy, work: Work, words: Sequence[str], matrix: Patterns | None = None
) -> Planner:
    """Return the planner at the start of the game. It may be asked about `words`."""
    check_has_trees(game)
    if matrix is None:
        check_matrix_fits(len(game.answers), len(game.guesses), game)
    pool = replace(Pool.of(Position.of(game)), rows=matrix).knowing(words)
    if strategy.looks_ahead:
        from guesstree.kernels import native

        native.load()  # now, so that no clock counts a compile and no worker repeats it
    return planner_for(strategy, pool, work.memory)


def check_listed(game: Game, words: Sequence[str]) -> None:
    for word in words:
        if word not in game.guess_set:
            raise BadInput(
                f"the opener {game.alphabet.capitals(word)} is not among the guesses.",
                "Choose another, or give a {guesses} list that has it.",
                option="opener",
            )


def no_tree(game: Game, opener: str = "") -> NoTree:
    start = f" from {game.alphabet.capitals(opener)}" if opener else ""
    other = "try another opener" if opener else "add guesses"
    return NoTree(
        f"no tree{start} finds every answer within {counted(game.max_guesses, 'guess')} in "
        f"{game.mode} mode.",
        "Use {strategy:safest} to lose the fewest games, raise {max_guesses}, or " + f"{other}.",
    )


def _best_tree(planner: Planner, work: Work, limit: Limit, favourite: str | None) -> Tree:
    """Return the best opener's tree. The most promising opener sets the total to beat."""
    pool, game = planner.root, planner.root.game
    openers = [pool.lexicon.words[guess] for guess in planner.contenders(pool)]
    openers.sort(key=lambda word: word != favourite)
    first: Decided = None
    with suppress(NoTree):
        tree = _tree_from(openers[:1], planner, work, limit, last=len(openers) == 1)
        if tree.strategy == UNFINISHED or (planner.strategy.proves and tree.proof == Proof.NONE):
            return tree
        if len(openers) == 1:
            return _labelled(tree.moves, planner, Proof.FULL)
        first = (counted_total(tree), tree.moves)

    search = OpenerSearch(pool, planner.strategy, top=1)
    best, complete = search.run(dict.fromkeys(openers, 0), work, limit, {openers[0]: first})
    if not best:
        raise no_tree(game) if complete else _out_of_time(game)
    ((_, moves),) = best.values()
    tree = _labelled(moves, planner, Proof.FULL if complete else Proof.OPENER)
    return replace(tree, opener_given=not complete)


def counted_total(tree: Tree) -> int:
    """Return the referee's total as the tree's strategy counts it, with the price of each loss."""
    game, start = tree.game, Position.of(tree.game)
    price = claimed_by(tree.strategy, tree.settings).price(game.max_guesses)
    paths = replay(tree.moves, start)
    lengths = {answer: len(path) for answer, path in paths.items()}
    lost = game.max_guesses + price
    return sum(
        game.weight[answer] * (lost if length > game.max_guesses and price < NEVER else length)
        for answer, length in lengths.items()
    )


def _tree_from(
    words: Sequence[str], planner: Planner, work: Work, limit: Limit, last: bool
) -> Tree:
    pool = planner.root
    opening = tuple(pool.lexicon.find(words).tolist())
    branches = grow_branches(planner, opening, work, limit, last)
    then = [(clue, plan.moves) for clue, plan in branches.items() if plan]
    if len(then) == len(branches):
        proved = all(plan and plan.proved for plan in branches.values())
        return _labelled(new_moves(words[0], then), planner, Proof.OPENER if proved else Proof.NONE)
    undone = (step for step in pool.steps(opening) if not branches[step[0]])
    then += [(clue, _quick_moves(group, rest, planner)) for clue, group, rest in undone]
    return Tree(pool.game, new_moves(words[0], then), UNFINISHED, opener_given=True)


def _labelled(moves: Moves, planner: Planner, proof: Proof) -> Tree:
    """Label the moves. On a list with rare words, no stored tree of `search` counts as proved."""
    strategy, game = planner.strategy, planner.root.game
    proof = proof if strategy.proves else Proof.NONE
    is_optimal = strategy.makes_do and game.has_rare_words and proof != Proof.NONE
    return Tree(
        game, moves, OPTIMAL.name if is_optimal else strategy.name, strategy.settings, proof
    )


def _quick_moves(group: Pool, opening: Opening, planner: Planner) -> Moves:
    """Return moves for a branch that there was no time to search."""
    few = np.union1d(group.candidates, group.legal[:: len(group.legal) // _FEW_GUESSES + 1])
    is_large = len(group.game.answers) * len(group.game.guesses) > _LARGE
    pools = [replace(group, legal=few), group] if is_large else [group]
    for pool, strategy in product(pools, MIXED):
        quick = planner_for(replace(strategy, bonus=planner.strategy.bonus), pool)
        if planner.accepts(moves := quick.moves(pool, opening), group):
            return moves
    raise _out_of_time(group.game)


def _out_of_time(game: Game) -> NoResult:
    return NoResult(
        f"the time limit passed before any tree within {counted(game.max_guesses, 'guess')} was "
        "found. Run the same command again to go on from here."
    )
