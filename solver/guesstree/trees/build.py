"""Building a whole tree, for any strategy, and labelling it with only what was proved."""

import time
from dataclasses import replace

from guesstree.errors import BadInput, NoResult
from guesstree.ranking.board import Board
from guesstree.ranking.matrix import Patterns
from guesstree.ranking.order import best_guesses
from guesstree.ranking.strategies import MIXED, Strategy
from guesstree.rules.game import Game, Position
from guesstree.rules.moves import Moves, depth_of, new_moves
from guesstree.rules.words import capitals
from guesstree.search.limits import NoTree, check_matrix_fits
from guesstree.search.work import Work
from guesstree.trees.branches import grow_branches
from guesstree.trees.contest import Contest, Outcome
from guesstree.trees.grow import grow
from guesstree.trees.planners import openers_in_order
from guesstree.trees.referee import total_of
from guesstree.trees.tree import Proof, Tree

#: The name of a tree that a time limit left partly to one-turn strategies.
UNFINISHED = "unfinished"


class NoTreeFits(NoResult):
    """It is proved that no tree stays within the guesses allowed."""


def build_tree(
    game: Game,
    strategy: Strategy,
    opener: str | None = None,
    work: Work | None = None,
    matrix: Patterns | None = None,
) -> Tree:
    """The strategy's tree. A searching strategy with no `opener` searches for one.

    `matrix` has the game's patterns in lexicon order. Raises NoResult if `optimal` has no tree.
    """
    work = work or Work()
    board, deadline = start_of(game, strategy, work, matrix)
    if opener is None and strategy.searches:
        return _best_tree(board, strategy, work, deadline)
    try:
        first = opener or board.lexicon.words[best_guesses(board, strategy)[0]]
        return replace(
            _tree_from(first, board, strategy, work, deadline), opener_given=bool(opener)
        )
    except NoTree:
        raise no_tree(game, opener) from None


def start_of(
    game: Game, strategy: Strategy, work: Work, matrix: Patterns | None = None
) -> tuple[Board, float]:
    """The opening position, and the deadline, whose clock starts once the search is compiled."""
    if matrix is None:
        check_matrix_fits(len(game.answers), len(game.guesses), game.length)
    if strategy.searches:
        from guesstree.search.searcher import compile_kernels

        compile_kernels()
    board = replace(Board.of(Position.of(game)), rows=matrix)
    return board, time.time() + work.time_limit


def check_opener(game: Game, opener: str) -> None:
    if opener not in game.guess_set:
        raise BadInput(
            f"the opener {capitals(opener, game.dotless)} is not among the guesses. "
            "Choose another, or give a --guesses list that has it."
        )


def no_tree(game: Game, opener: str | None = None) -> NoTreeFits:
    start = f" from {capitals(opener, game.dotless)}" if opener else ""
    other = "try another opener" if opener else "add guesses"
    return NoTreeFits(
        f"no tree{start} finds every answer within {game.max_guesses} guesses in {game.mode} mode. "
        f"Raise --max-guesses, or {other}."
    )


def _best_tree(board: Board, strategy: Strategy, work: Work, deadline: float) -> Tree:
    """The most promising opener sets the total to beat, and the others are then held to it."""
    game, openers = board.game, openers_in_order(board, strategy)
    if not openers:
        raise no_tree(game)
    first: Outcome = None
    try:
        tree = _tree_from(openers[0], board, strategy, work, deadline)
        if tree.strategy == UNFINISHED:
            return tree
        first = (total_of(tree.moves, Position.of(game)), tree.moves)
    except NoTree:
        pass

    contest = Contest(board, strategy, top=1, with_moves=True)
    standings = contest.run(openers, work, deadline, known={openers[0]: first})
    if standings.moves is None:
        raise no_tree(game) if standings.complete else _out_of_time(game)
    proof = Proof.FULL if standings.complete else Proof.OPENER
    tree = _labelled(game, standings.moves, strategy, proof)
    return replace(tree, opener_given=not standings.complete)


def _tree_from(opener: str, board: Board, strategy: Strategy, work: Work, deadline: float) -> Tree:
    board = board.knowing([opener])
    guess = board.lexicon.place[opener]
    branches = grow_branches(board, strategy, guess, work, deadline)
    if None not in branches.values():
        finished = [(clue, moves) for clue, moves in branches.items() if moves]
        return _labelled(board.game, new_moves(opener, finished), strategy, Proof.OPENER)
    then = [
        (clue, branches[clue] or _quick_moves(group, strategy))
        for clue, group in board.groups(guess)
    ]
    if not strategy.searches:
        return _labelled(board.game, new_moves(opener, then), strategy, Proof.NONE)
    return Tree(board.game, new_moves(opener, then), UNFINISHED, opener_given=True)


def _labelled(game: Game, moves: Moves, strategy: Strategy, proof: Proof) -> Tree:
    proved = proof if strategy.name == "optimal" else Proof.NONE
    return Tree(game, moves, strategy.name, strategy.settings, proved)


def _quick_moves(group: Board, strategy: Strategy) -> Moves:
    """Moves for a branch that there was no time to search. `optimal` stays within the limit."""
    for quick in MIXED if strategy.searches else [strategy]:
        moves = grow(group, replace(quick, bonus=strategy.bonus))
        if strategy.name != "optimal" or depth_of(moves) < group.game.max_guesses:
            return moves
    raise _out_of_time(group.game)


def _out_of_time(game: Game) -> NoResult:
    return NoResult(
        f"the time limit passed before any tree within {game.max_guesses} guesses was found. "
        "Run the same command again to go on from here."
    )
