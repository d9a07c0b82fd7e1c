"""Building a whole tree, for any strategy, and labelling it with only what was proved."""

import math
import time
from dataclasses import replace

from guesstree.building.branches import grow_branches
from guesstree.building.openers import OpenerSearch, Outcome
from guesstree.errors import BadInput, NoResult
from guesstree.jobs.work import Work
from guesstree.planning.planner import Planner, planner_for
from guesstree.planning.strategies import Strategy
from guesstree.ranking.matrix import Patterns
from guesstree.ranking.pool import Pool
from guesstree.rules.game import Game
from guesstree.rules.moves import Moves, new_moves
from guesstree.rules.position import Position
from guesstree.search.limits import NoTree, check_matrix_fits
from guesstree.trees.referee import total_of
from guesstree.trees.tree import Proof, Tree

#: The name of a tree that a time limit left partly to one-turn strategies.
UNFINISHED = "unfinished"


def build_tree(
    game: Game,
    strategy: Strategy,
    opener: str | None = None,
    work: Work | None = None,
    matrix: Patterns | None = None,
) -> Tree:
    """The strategy's tree. A searching strategy with no `opener` searches for one.

    `matrix` has the game's patterns in lexicon order. Raises NoTree if the strategy has none.
    """
    work = work or Work()
    planner = opening_planner(game, strategy, matrix, opener)
    deadline = time.time() + work.time_limit if planner.stand_ins else math.inf
    if opener is None:
        return _best_tree(planner, work, deadline)
    try:
        return replace(_tree_from(opener, planner, work, deadline), opener_given=True)
    except NoTree:
        raise no_tree(game, opener) from None


def opening_planner(
    game: Game, strategy: Strategy, matrix: Patterns | None = None, opener: str | None = None
) -> Planner:
    """The planner at the start of the game, warmed up. It only plans the jobs, so has no table."""
    if matrix is None:
        check_matrix_fits(len(game.answers), len(game.guesses), game.length)
    pool = replace(Pool.of(Position.of(game)), rows=matrix).knowing(filter(None, [opener]))
    planner = planner_for(strategy, pool, memory=0)
    planner.warm_up()
    return planner


def check_opener(game: Game, opener: str) -> None:
    if opener not in game.guess_set:
        raise BadInput(
            f"the opener {game.alphabet.capitals(opener)} is not among the guesses. "
            "Choose another, or give a --guesses list that has it."
        )


def no_tree(game: Game, opener: str | None = None) -> NoTree:
    start = f" from {game.alphabet.capitals(opener)}" if opener else ""
    other = "try another opener" if opener else "add guesses"
    return NoTree(
        f"no tree{start} finds every answer within {game.max_guesses} guesses in {game.mode} mode. "
        f"Raise --max-guesses, or {other}."
    )


def _best_tree(planner: Planner, work: Work, deadline: float) -> Tree:
    """The most promising opener sets the total to beat, and the others are then held to it."""
    pool, game = planner.root, planner.root.game
    openers = [pool.lexicon.words[guess] for guess in planner.contenders()]
    if not openers:
        raise no_tree(game)
    first: Outcome = None
    try:
        tree = _tree_from(openers[0], planner, work, deadline)
        if tree.strategy == UNFINISHED:
            return tree
        if len(openers) == 1:
            return _labelled(tree.moves, planner, Proof.FULL)
        first = (total_of(tree.moves, Position.of(game)), tree.moves)
    except NoTree:
        pass

    search = OpenerSearch(pool, planner.strategy, top=1, with_moves=True)
    best = search.run(openers, work, deadline, known={openers[0]: first})
    if best.moves is None:
        raise no_tree(game) if best.complete else _out_of_time(game)
    tree = _labelled(best.moves, planner, Proof.FULL if best.complete else Proof.OPENER)
    return replace(tree, opener_given=not best.complete)


def _tree_from(opener: str, planner: Planner, work: Work, deadline: float) -> Tree:
    pool, guess = planner.root, planner.root.lexicon.place[opener]
    branches = grow_branches(planner, guess, work, deadline)
    then = [(clue, moves) for clue, moves in branches.items() if moves]
    if len(then) == len(branches):
        return _labelled(new_moves(opener, then), planner, Proof.OPENER)
    undone = (pair for pair in pool.groups(guess) if not branches[pair[0]])
    then += [(clue, _quick_moves(group, planner)) for clue, group in undone]
    return Tree(pool.game, new_moves(opener, then), UNFINISHED, opener_given=True)


def _labelled(moves: Moves, planner: Planner, proof: Proof) -> Tree:
    strategy, proof = planner.strategy, proof if planner.strategy.proves else Proof.NONE
    return Tree(planner.root.game, moves, strategy.name, strategy.settings, proof)


def _quick_moves(group: Pool, planner: Planner) -> Moves:
    """Moves for a branch that there was no time to search."""
    for stand_in in planner.stand_ins:
        moves = planner_for(replace(stand_in, bonus=planner.strategy.bonus), group).moves(group)
        if planner.accepts(moves, group):
            return moves
    raise _out_of_time(group.game)


def _out_of_time(game: Game) -> NoResult:
    return NoResult(
        f"the time limit passed before any tree within {game.max_guesses} guesses was found. "
        "Run the same command again to go on from here."
    )
