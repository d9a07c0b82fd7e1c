"""The moves of a strategy from some position on are held in the shape that tree files store."""

from collections.abc import Iterable, Iterator
from typing import NotRequired, TypedDict

from guesstree.rules.clues import Clue


class Moves(TypedDict):
    guess: str
    #: What to play after each pattern but the win, keyed as `bygbb`. Absent if there is none.
    then: NotRequired[dict[str, "Moves"]]


def new_moves(guess: str, then: Iterable[tuple[Clue, Moves]] = ()) -> Moves:
    branches = {clue.spelled: moves for clue, moves in sorted(then, key=lambda pair: pair[0])}
    return {"guess": guess, "then": branches} if branches else {"guess": guess}


def follow(moves: Moves, clues: Iterable[Clue]) -> Moves | None:
    """Return the moves that remain after these clues, or None if the game has left them."""
    for clue in clues:
        branch = moves.get("then", {}).get(clue.spelled) if clue.guess == moves["guess"] else None
        if branch is None:
            return None
        moves = branch
    return moves


def every_move(moves: Moves) -> Iterator[Moves]:
    waiting = [moves]
    while waiting:
        moves = waiting.pop()
        yield moves
        waiting.extend(moves.get("then", {}).values())


def depth_of(moves: Moves) -> int:
    """Return the most guesses that these moves take."""
    return 1 + max(map(depth_of, moves.get("then", {}).values()), default=0)
