"""Write the share text of a game, which gives no letter away."""

from collections.abc import Sequence
from itertools import zip_longest

from guesstree.rules.boards import Shown, clues_on
from guesstree.rules.clues import Clue
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode

_HIGH_CONTRAST = str.maketrans("🟨🟩🟡🟢", "🟦🟧🔵🟠")


def share_grid(
    game: Game, played: Sequence[Shown], high_contrast: bool = False, result: str | None = None
) -> str:
    """Return the score, a review's `result` and the squares. An unfinished game scores `?`."""
    won = any(clue.wins for clue in played[: game.max_guesses])
    guesses = len(played) if won else "X" if len(played) >= game.max_guesses else "?"
    star = "" if game.mode == Mode.NORMAL else "*"
    score = f"{guesses}/{game.max_guesses}{star}"
    heading = " ".join(["guesstree", *game.feedback.stamp.values(), score])
    boards = [list(map(_emoji, clues_on(board, played))) for board in range(game.boards)]
    blocks = []
    for pair in (boards[start : start + 2] for start in range(0, len(boards), 2)):
        rows = zip_longest(*pair, fillvalue="⬛" * game.length)
        blocks.append("".join(f"\n{' '.join(row)}" for row in rows))
    grid = "\n".join(blocks).translate(_HIGH_CONTRAST if high_contrast else {})
    return (f"{heading}\n{result}" if result else heading) + grid


def _emoji(clue: Clue) -> str:
    return "".join(mark.emoji for mark in clue.marks)
