"""Turn someone else's lines into a tree that the referee has passed."""

from guesstree.errors import GuesstreeError, NoResult
from guesstree.rules.alphabet import Alphabet
from guesstree.rules.clues import Clues
from guesstree.rules.game import Game
from guesstree.rules.moves import Moves
from guesstree.trees.notation import Line, Listing
from guesstree.trees.referee import verify
from guesstree.trees.replay import FaultyTree
from guesstree.trees.tree import Tree

#: For the clues that lead to each position, its move and the first line that makes it.
MoveTable = dict[Clues, tuple[str, int]]

_OWN_LISTS = "Mend the line, or give the tree's own {answers}, {guesses} and {mode}."


def import_tree(listing: Listing, game: Game) -> Tree:
    """Return the tree that the lines spell out, which claims no proof.

    Raises NoResult, with the line and the reason, unless they find just the game's answers with
    legal moves, true colours and one move in each position.
    """
    played: MoveTable = {}
    found = set()
    for line in listing.lines:
        try:
            clues = _game_on(line, game)
            _record(clues, line.number, played, game.alphabet)
        except GuesstreeError as fault:
            raise fault.at(f"{listing.source}, line {line.number}: ") from None
        found.add(clues[-1].guess)
    if missing := [answer for answer in game.answers if answer not in found]:
        more = f" and {len(missing) - 1:,} more of the answers" if len(missing) > 1 else ""
        raise NoResult(
            f"{listing.source} has no line for {game.alphabet.capitals(missing[0])}{more}.",
            "Give each answer a line, or give the tree's own {answers}.",
        )
    tree = Tree(game, _moves(played), "imported", opener_given=True)
    try:
        verify(tree)
    except FaultyTree as fault:
        _, number = played[fault.clues]
        raise NoResult(f"{listing.source}, line {number}: {fault.finding}.", _OWN_LISTS) from None
    return tree


def _game_on(line: Line, game: Game) -> Clues:
    """Return the clues that the line's last word gives. They must be those that the line shows."""
    *earlier, answer = guesses = list(map(game.word, line.guesses))
    shown = game.alphabet.capitals(answer)
    if answer not in game.weight:
        raise NoResult(f"{shown} is not among the answers.", _OWN_LISTS)
    if answer in earlier:
        raise NoResult(f"the game goes on after {shown} has won. End the line there.")
    clues = tuple(game.clue_for(guess, answer) for guess in guesses)
    for clue, written in zip(clues, line.patterns, strict=False):
        if written != clue.pattern:
            wrong = clue._replace(pattern=written).spelled
            raise NoResult(
                f"{game.alphabet.capitals(clue.guess)} shows {clue.spelled.upper()} for {shown}, "
                f"not {wrong.upper()}. Mend the {game.feedback.noun} or the words."
            )
    return clues


def _record(clues: Clues, number: int, played: MoveTable, alphabet: Alphabet) -> None:
    """Add a game's moves. A player who sees only the clues has one move in each position."""
    for turn, (guess, *_) in enumerate(clues):
        first_guess, first_line = played.setdefault(clues[:turn], (guess, number))
        if guess != first_guess:
            where = f"after {' '.join(map(str, clues[:turn]))}" if turn else "first"
            raise NoResult(
                f"it plays {alphabet.capitals(guess)} {where}, where line {first_line} plays "
                f"{alphabet.capitals(first_guess)}. Give the same clues the same move."
            )


def _moves(played: MoveTable) -> Moves:
    """Return the moves, with branches in the order of their patterns and not that of the lines."""
    at: dict[Clues, Moves] = {}
    for clues, (guess, _) in sorted(played.items()):
        at[clues] = {"guess": guess}
        if clues:
            at[clues[:-1]].setdefault("then", {})[clues[-1].spelled] = at[clues]
    return at[()]
