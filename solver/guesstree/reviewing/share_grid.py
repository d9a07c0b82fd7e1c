"""Write the share text of a game, which gives no letter away."""

from collections.abc import Sequence
from itertools import zip_longest

from guesstree.rules.boards import Shown, clues_on
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode


def share_grid(
    game: Game, played: Sequence[Shown], high_contrast: bool = False, result: str | None = None
) -> str:
    """Return the score, a review's `result` and the squares. An unfinished game scores `?`."""
    won = any(clue.wins for clue in played[: game.max_guesses])
    guesses = len(played) if won else "X" if len(played) >= game.max_guesses else "?"
    star = "" if game.mode == Mode.NORMAL else "*"
    heading = f"guesstree {guesses}/{game.max_guesses}{star}"
    squares = str.maketrans("byg", "⬛🟦🟧" if high_contrast else "⬛🟨🟩")
    boards = [[clue.spelled for clue in clues_on(board, played)] for board in range(game.boards)]
    blocks = []
    for pair in (boards[start : start + 2] for start in range(0, len(boards), 2)):
        rows = zip_longest(*pair, fillvalue="b" * game.length)
        blocks.append("".join(f"\n{' '.join(row).translate(squares)}" for row in rows))
    return (f"{heading}\n{result}" if result else heading) + "\n".join(blocks)
